# The script behind forbid_includes(). It takes `folder`, and `forbidden` as a regular expression.
file(GLOB files ${folder}/*.cpp ${folder}/*.h)
foreach(file ${files})
    file(STRINGS ${file} lines REGEX "^#include [\"<](${forbidden})")
    if(lines)
        message(SEND_ERROR "${file}: ${lines} is outside its layer. See docs/developers/architecture.md.")
    endif()
endforeach()
