structlings_part(engine USES debuginfo ptx)
structlings_compile_by_folder(structlings_engine OPTIMISED HOT alu executor)
