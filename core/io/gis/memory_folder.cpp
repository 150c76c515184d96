#include "gis/memory_folder.h"

#include <cpl_conv.h>
#include <fmt/core.h>

#include <atomic>

namespace thalweg {

MemoryFolder::MemoryFolder() {
    static std::atomic<int> count = 0;
    path_ = fmt::format("/vsimem/copies_{}", ++count);
}

MemoryFolder::~MemoryFolder() {
    VSIRmdirRecursive(path_.c_str());
}

std::string MemoryFolder::write(const std::string& name, std::string_view bytes) const {
    std::string path = path_ + '/' + name;
    VSILFILE* file = VSIFOpenL(path.c_str(), "wb");
    const bool isWritten =
        file != nullptr && VSIFWriteL(bytes.data(), 1, bytes.size(), file) == bytes.size();
    if (file == nullptr || VSIFCloseL(file) != 0 || !isWritten) {
        throw std::bad_alloc();
    }
    return path;
}

std::string MemoryFolder::copy(const std::string& source, const std::string& name,
                               std::size_t offset) const {
    std::string path = path_ + '/' + name;
    const std::string part = offset > 0 ? fmt::format("/vsisubfile/{},{}", offset, source) : source;
    CPLCopyFile(path.c_str(), part.c_str());
    return path;
}

} // namespace thalweg
