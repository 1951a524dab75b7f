# The pictures' styles and script are compiled in.
foreach(asset IN ITEMS figure.css viewer.css viewer.html viewer.js)
  file(READ pictures/${asset} ${asset})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS pictures/${asset})
endforeach()
configure_file(pictures/assets.hpp.in "${PROJECT_BINARY_DIR}/generated/render/assets.hpp" @ONLY)

structlings_part(render USES report)
target_include_directories(structlings_render PRIVATE "${PROJECT_BINARY_DIR}/generated")
target_link_libraries(structlings_render PUBLIC libcmark-gfm)
structlings_compile_by_folder(structlings_render)
