# Both the simulator and the judge hold it. The copy that was loaded first serves the process.
structlings_part(heap TYPE OBJECT)
target_compile_options(structlings_heap PRIVATE -O1)
