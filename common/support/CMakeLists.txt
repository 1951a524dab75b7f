structlings_part(support)
target_link_libraries(structlings_support PUBLIC fmt::fmt -pthread)
# glibc has iconv, but conda's <iconv.h> hides its header and needs a library of its own.
find_path(iconv_HEADERS iconv.h)
find_library(iconv_LIBRARY iconv HINTS "${iconv_HEADERS}/../lib")
target_link_libraries(structlings_support PRIVATE "$<$<BOOL:${iconv_LIBRARY}>:${iconv_LIBRARY}>")
structlings_compile_by_folder(structlings_support)
