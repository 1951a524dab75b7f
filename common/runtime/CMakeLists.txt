# The stand-in for libcudart. It starts observing when it is loaded.
structlings_sources(sources)
add_library(structlings_sim SHARED ${sources})
structlings_offer_headers(structlings_sim PRIVATE)
target_link_libraries(structlings_sim PRIVATE structlings_analysis structlings_heap cuda_headers)
target_link_options(structlings_sim PRIVATE LINKER:-z,defs
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
structlings_compile_by_folder(structlings_sim OPTIMISED)
