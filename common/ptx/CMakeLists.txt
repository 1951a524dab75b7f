structlings_part(ptx USES location)
target_link_libraries(structlings_ptx PUBLIC fmt::fmt)
structlings_compile_by_folder(structlings_ptx OPTIMISED)
