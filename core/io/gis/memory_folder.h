#pragma once

#include <string>

namespace thalweg {

/// A folder of GDAL's in memory, for copies of files that a driver cannot read as they are. It is
/// removed with this object. Each function returns the path of the file that it makes.
class MemoryFolder {
public:
    MemoryFolder();
    MemoryFolder(const MemoryFolder&) = delete;
    MemoryFolder& operator=(const MemoryFolder&) = delete;
    ~MemoryFolder();

    std::string write(const std::string& name, std::string_view bytes) const;

    /// The copy starts `offset` bytes into the source. Nothing is made if there is no source.
    std::string copy(const std::string& source, const std::string& name,
                     std::size_t offset = 0) const;

private:
    std::string path_;
};

} // namespace thalweg
