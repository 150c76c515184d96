#include "mesh_files/mended_files.h"

#include "base/text.h"

#include <assimp/MemoryIOWrapper.h>

#include <memory>

namespace thalweg {
namespace {

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

/// Turns ".7" into "0.7" in the lines of vertices, normals and UVs.
std::string withLeadingZeros(std::string_view obj) {
    std::string text;
    text.reserve(obj.size());
    char keyword = ' ';
    for (const char letter : obj) {
        if (letter == '.' && keyword == 'v' && (text.back() == ' ' || text.back() == '\t')) {
            text += '0';
        }
        if (letter == '\n' || letter == '\r') {
            keyword = ' ';
        } else if (keyword == ' ' || keyword == '\t') {
            keyword = letter;
        }
        text += letter;
    }
    return text;
}

std::string readStart(Assimp::IOStream& file, std::size_t count) {
    std::string bytes(count, '\0');
    file.Seek(0, aiOrigin_SET);
    bytes.resize(count > 0 ? file.Read(bytes.data(), 1, count) : 0);
    return bytes;
}

} // namespace

Assimp::IOStream* MendedFiles::Open(const char* name, const char* mode) {
    const std::unique_ptr<Assimp::IOStream> file(DefaultIOSystem::Open(name, "rb"));
    const bool isObj = lowered(name).ends_with(".obj");
    const bool hasMark = file && !std::string_view(name).ends_with(".bin") &&
                         readStart(*file, byteOrderMark.size()) == byteOrderMark;
    if (!file || !(isObj || hasMark)) {
        return DefaultIOSystem::Open(name, mode);
    }
    const auto [entry, isNew] = texts_.try_emplace(name);
    std::string& text = entry->second;
    if (isNew) {
        text = readStart(*file, file->FileSize()).erase(0, hasMark ? byteOrderMark.size() : 0);
    }
    if (isNew && isObj) {
        text = withLeadingZeros(text);
    }
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(text.data()),
                                      text.size());
}

} // namespace thalweg
