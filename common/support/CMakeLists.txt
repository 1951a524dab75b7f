structlings_part(support)
target_link_libraries(structlings_support PUBLIC fmt::fmt -pthread)
# glibc has iconv, but conda's <iconv.h> hides its header and needs a library of its own.
structlings_find_library(libiconv iconv.h iconv)
target_link_libraries(structlings_support PRIVATE $<TARGET_NAME_IF_EXISTS:libiconv>)
structlings_compile_by_folder(structlings_support)
