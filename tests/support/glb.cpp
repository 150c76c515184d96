#include "support/glb.h"

#include "support/files.h"

#include <cstring>

namespace thalweg {
namespace {

class GlbFile {
public:
    explicit GlbFile(const std::filesystem::path& file) : bytes_(readText(file)) {
        constexpr std::size_t jsonStart = 20;
        constexpr std::size_t chunkHeaderBytes = 8;
        const auto jsonBytes = valueAt<std::uint32_t>(jsonStart - chunkHeaderBytes);
        json = nlohmann::json::parse(bytes_.substr(jsonStart, jsonBytes));
        binaryStart_ = jsonStart + jsonBytes + chunkHeaderBytes;
    }

    template <typename Value>
    std::vector<Value> valuesOf(std::size_t accessorNumber) const {
        const nlohmann::json& accessor = json["accessors"][accessorNumber];
        const nlohmann::json& view = json["bufferViews"][accessor["bufferView"].get<std::size_t>()];
        const std::size_t start = binaryStart_ + view.value("byteOffset", std::size_t{0});
        std::vector<Value> values(accessor["count"].get<std::size_t>());
        for (std::size_t index = 0; index < values.size(); ++index) {
            values[index] = valueAt<Value>(start + index * sizeof(Value));
        }
        return values;
    }

    nlohmann::json json;

private:
    template <typename Value>
    Value valueAt(std::size_t offset) const {
        Value value;
        std::memcpy(&value, &bytes_.at(offset), sizeof(Value));
        return value;
    }

    std::string bytes_;
    std::size_t binaryStart_ = 0;
};

} // namespace

std::vector<SceneTriangle> trianglesInGlb(const std::filesystem::path& file,
                                          const std::string& prefix) {
    const GlbFile glb(file);
    std::vector<SceneTriangle> triangles;
    for (const nlohmann::json& mesh : glb.json["meshes"]) {
        if (!mesh["name"].get<std::string>().starts_with(prefix)) {
            continue;
        }
        const nlohmann::json& part = mesh["primitives"][0];
        const auto places = glb.valuesOf<std::array<float, 3>>(part["attributes"]["POSITION"]);
        const auto indices = glb.valuesOf<std::uint32_t>(part["indices"]);
        for (std::size_t index = 0; index < indices.size(); ++index) {
            if (index % 3 == 0) {
                triangles.emplace_back();
            }
            const auto [east, up, south] = places.at(indices[index]);
            triangles.back()[index % 3] = {{east, -south}, up};
        }
    }
    return triangles;
}

std::vector<std::string> meshNamesInGlb(const std::filesystem::path& file) {
    const GlbFile glb(file);
    std::vector<std::string> names;
    for (const nlohmann::json& mesh : glb.json["meshes"]) {
        names.push_back(mesh["name"]);
    }
    return names;
}

} // namespace thalweg
