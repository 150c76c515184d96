#include "mesh_files/mesh_axes.h"

#include "base/error.h"
#include "base/text.h"

#include <map>

namespace thalweg {
namespace {

const std::map<std::string, float> metresPerMeshUnit{
    {"m", 1}, {"cm", 0.01F}, {"mm", 0.001F}, {"km", 1000}, {"ft", 0.3048F}, {"in", 0.0254F}};

/// Returns a preset's directions and its unit. It is empty for any other name.
std::vector<std::string> wordsOfPreset(const std::string& name, const std::filesystem::path& file) {
    const bool isObj = lowered(toText(file.extension())) == ".obj";
    if (name == "z-up" || (name == "blender" && !isGltf(file) && !isObj)) {
        return {"east", "north", "up", "m"};
    }
    if (name == "unity") {
        return {"west", "up", "north", "m"};
    }
    if (std::ranges::count(meshAxesPresets(), name) == 0) {
        return {};
    }
    return {"east", "up", "south", name == "unreal" && !isGltf(file) ? "cm" : "m"};
}

} // namespace

const std::vector<std::string>& meshAxesPresets() {
    static const std::vector<std::string> names{"y-up",    "z-up",  "blender", "godot",
                                                "threejs", "unity", "unreal"};
    return names;
}

const std::vector<std::string>& meshUnits() {
    static const std::vector<std::string> names{"m", "cm", "mm", "km", "ft", "in"};
    return names;
}

bool isGltf(const std::filesystem::path& file) {
    const std::string extension = lowered(toText(file.extension()));
    return extension == ".glb" || extension == ".gltf";
}

Basis basisOf(const std::string& axes, const std::filesystem::path& file) {
    static const std::map<std::string, Vector3> directions{
        {"east", {1, 0, 0}},   {"west", {-1, 0, 0}}, {"north", {0, 1, 0}},
        {"south", {0, -1, 0}}, {"up", {0, 0, 1}},    {"down", {0, 0, -1}}};
    std::vector<std::string> given = splitAtCommas(lowered(axes));
    std::string unitName;
    if (given.size() > 1 && metresPerMeshUnit.contains(given.back())) {
        unitName = given.back();
        given.pop_back();
    }
    std::vector<std::string> words = given.size() == 1 ? wordsOfPreset(given.front(), file) : given;
    const bool hasThree = (given.size() == 3 || (given.size() == 1 && !words.empty()));
    words.resize(4, "m");
    const float metres =
        hasThree ? metresPerMeshUnit.at(unitName.empty() ? words[3] : unitName) : 0;
    Basis basis;
    for (int axis = 0; axis < 3; ++axis) {
        basis.axes[axis] =
            directions.contains(words[axis]) ? directions.at(words[axis]) * metres : Vector3();
    }
    if (basis.determinant() == 0) {
        throw UsageError(
            "A mesh's axes cannot be \"{}\". Give one of {}; or where X, Y and Z point, "
            "such as east,north,up. One of the units {} may follow, after a comma.",
            printable(axes), joined(meshAxesPresets()), joined(meshUnits()));
    }
    return basis;
}

} // namespace thalweg
