# Catch2's headers alone, for lesson tests: they find its code in the judge that loads them.
string(REGEX MATCH "^[0-9]+" catch2_major "${Catch2_VERSION}")
add_library(catch_headers INTERFACE)
target_include_directories(catch_headers SYSTEM INTERFACE
  $<TARGET_PROPERTY:Catch2::Catch2,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(catch_headers INTERFACE STRUCTLINGS_CATCH2_MAJOR=${catch2_major})

structlings_sources(sources)
add_executable(structlings-judge ${sources})
structlings_offer_headers(structlings-judge PRIVATE)
set_target_properties(structlings-judge PROPERTIES ENABLE_EXPORTS ON)
target_link_options(structlings-judge PRIVATE LINKER:--wrap=main)
target_link_libraries(structlings-judge PRIVATE catch_headers structlings_heap ${CMAKE_DL_LIBS}
  -Wl,--whole-archive structlings_report structlings_location Catch2::Catch2WithMain Catch2::Catch2
  -Wl,--no-whole-archive)
structlings_compile_by_folder(structlings-judge)
