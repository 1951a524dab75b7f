file(GLOB sources CONFIGURE_DEPENDS *.cpp)
structlings_part(course SOURCES ${sources} USES report)
target_link_libraries(structlings_course PRIVATE nlohmann_json::nlohmann_json)
structlings_compile_by_folder(structlings_course)

file(GLOB sources CONFIGURE_DEPENDS expander/*.cpp)
structlings_part(expander SOURCES ${sources} USES course)
target_link_libraries(structlings_expander PRIVATE libcmark-gfm)
structlings_compile_by_folder(structlings_expander)
