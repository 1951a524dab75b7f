structlings_part(analysis USES debuginfo engine report)
structlings_compile_by_folder(structlings_analysis OPTIMISED HOT counts layouts races)
