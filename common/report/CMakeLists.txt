# The report's types and their JSON form: all that the simulator, the judge and the runner share.
structlings_part(report USES support location)
target_link_libraries(structlings_report PRIVATE nlohmann_json::nlohmann_json)
structlings_compile_by_folder(structlings_report)
