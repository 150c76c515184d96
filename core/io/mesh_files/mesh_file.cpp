#include "mesh_files/mesh_file.h"

#include "base/error.h"
#include "base/number_words.h"
#include "base/srgb.h"
#include "base/text.h"
#include "mesh_files/mended_files.h"

#include <QRegularExpression>
#include <assimp/BaseImporter.h>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

namespace thalweg {
namespace {

constexpr std::uintmax_t mostMeshBytes = 400'000'000;
/// Meshes have floats, which are 8 mm apart at this distance.
constexpr double farthestMeshMetres = 100'000;
constexpr float creaseDegrees = 50;
constexpr Vector3 stoneGrey{0.19F, 0.185F, 0.17F};

const std::set<std::string> readMeshEndings{".glb", ".gltf", ".obj", ".ply", ".stl", ".off"};
const std::set<std::string> otherMeshEndings{".fbx", ".blend", ".dae",  ".3ds",  ".abc",
                                             ".usd", ".usda",  ".usdc", ".usdz", ".uasset"};

template <typename... Values>
Error meshError(const std::filesystem::path& path, fmt::format_string<Values...> cause,
                Values&&... values) {
    return Error("{}: {}", printable(toText(path)),
                 fmt::format(cause, std::forward<Values>(values)...));
}

std::string nameFrom(const aiString& text) {
    return printable(QString::fromUtf8(text.C_Str()).toStdString());
}

Vector3 vectorOf(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

/// Engines know colliders and coarser levels of detail by these names, and do not draw them.
bool isHelper(const aiString& name) {
    static const QRegularExpression pattern("^(UCX|UBX|USP|UCP)_|-(conv)?colonly$|_LOD0*[1-9]\\d*$",
                                            QRegularExpression::CaseInsensitiveOption);
    return pattern.match(QString::fromUtf8(name.C_Str())).hasMatch();
}

/// Assimp gives these names to what has none.
bool isMadeUp(const std::string& name) {
    return name.empty() || name == "defaultobject" || name == "default" || name.starts_with('<') ||
           name.starts_with("meshes[") || name.starts_with("nodes[") || name.starts_with("meshes_");
}

/// Textures are not read, so a material that has one gives the colour of stone, as none does.
std::optional<Vector3> plainColourOf(const aiMaterial& material) {
    aiColor3D colour(1, 1, 1);
    material.Get(AI_MATKEY_COLOR_DIFFUSE, colour);
    const bool isPlain = material.GetTextureCount(aiTextureType_DIFFUSE) == 0 &&
                         material.GetName() != aiString(AI_DEFAULT_MATERIAL_NAME) &&
                         std::min({colour.r, colour.g, colour.b}) < 0.59F;
    return isPlain ? std::optional(Vector3{colour.r, colour.g, colour.b}) : std::nullopt;
}

class SceneReader {
public:
    SceneReader(const std::filesystem::path& path, const aiScene& scene)
        : path_(path), scene_(scene) {}

    /// The instances are in the file's own axes.
    std::vector<PlacedMesh> read() {
        std::vector<PlacedMesh> instances;
        std::vector<std::pair<const aiNode*, aiMatrix4x4>> pending{{scene_.mRootNode, {}}};
        for (std::size_t next = 0; next < pending.size(); ++next) {
            const aiNode& node = *pending[next].first;
            const aiMatrix4x4 place = pending[next].second * node.mTransformation;
            if (next > 0 && isHelper(node.mName)) {
                continue;
            }
            for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
                pending.emplace_back(child, place);
            }
            if (const auto asset = node.mNumMeshes > 0 ? assetOf(node) : nullptr) {
                instances.push_back({asset,
                                     {{{{place.a1, place.b1, place.c1},
                                        {place.a2, place.b2, place.c2},
                                        {place.a3, place.b3, place.c3}}}},
                                     {place.a4, place.b4},
                                     place.c4});
            }
        }
        return instances;
    }

private:
    /// It is null if the node has only points or lines.
    std::shared_ptr<const MeshAsset> assetOf(const aiNode& node) {
        const auto [entry, isNew] =
            assets_.try_emplace({node.mMeshes, node.mMeshes + node.mNumMeshes});
        if (!isNew) {
            return entry->second;
        }
        auto asset = std::make_shared<MeshAsset>();
        for (const unsigned number : entry->first) {
            append(*scene_.mMeshes[number], *asset);
        }
        if (asset->triangles.empty()) {
            return nullptr;
        }
        asset->name = unusedNameFor(node);
        asset->fileName = printable(toText(path_.filename()));
        asset->finish();
        return entry->second = asset;
    }

    std::string unusedNameFor(const aiNode& node) {
        // Blender's meshes keep the names of the primitives that they were made from.
        static const QRegularExpression primitive(
            R"(^(Cube|Plane|Sphere|Icosphere|Cylinder|Cone|Torus|Circle|Grid|Mesh)(\.\d+)?$)");
        std::string name = nameFrom(scene_.mMeshes[node.mMeshes[0]]->mName);
        if (node.mNumMeshes > 1 && name.ends_with("-0")) {
            name.resize(name.size() - 2);
        }
        if (primitive.match(QString::fromStdString(name)).hasMatch()) {
            name.clear();
        }
        for (const std::string& other : {nameFrom(node.mName), printable(toText(path_.stem()))}) {
            name = isMadeUp(name) ? other : name;
        }
        const int count = ++nameCounts_[name];
        return count == 1 ? name : fmt::format("{}.{}", name, count);
    }

    Vector3 colourAt(const aiMesh& mesh, unsigned vertex, std::optional<Vector3> material) const {
        if (!mesh.HasVertexColors(0)) {
            return material.value_or(stoneGrey);
        }
        const aiColor4D& own = mesh.mColors[0][vertex];
        Vector3 colour{own.r, own.g, own.b};
        for (int channel = 0; channel < 3; ++channel) {
            const double linear = isGltf_ ? colour[channel] : fromSrgb(colour[channel]);
            colour[channel] = std::fmin(std::fmax(static_cast<float>(linear), 0.0F), 1.0F) *
                              material.value_or(Vector3{1, 1, 1})[channel];
        }
        return colour;
    }

    void append(const aiMesh& mesh, MeshAsset& asset) const {
        if ((mesh.mPrimitiveTypes & aiPrimitiveType_TRIANGLE) == 0) {
            return;
        }
        const auto first = static_cast<int>(asset.positions.size());
        const auto material = plainColourOf(*scene_.mMaterials[mesh.mMaterialIndex]);
        for (unsigned vertex = 0; vertex < mesh.mNumVertices; ++vertex) {
            const Vector3 normal =
                mesh.HasNormals() ? unit(vectorOf(mesh.mNormals[vertex])) : Vector3();
            asset.positions.push_back(vectorOf(mesh.mVertices[vertex]));
            asset.normals.push_back(norm(normal) > 0.5F ? normal : Vector3{0, 1, 0});
            asset.colours.push_back(colourAt(mesh, vertex, material));
        }
        asset.uvSets.resize(std::max<std::size_t>(asset.uvSets.size(), mesh.GetNumUVChannels()));
        for (unsigned set = 0; set < asset.uvSets.size(); ++set) {
            asset.uvSets[set].resize(asset.positions.size());
            for (unsigned vertex = 0; mesh.HasTextureCoords(set) && vertex < mesh.mNumVertices;
                 ++vertex) {
                const aiVector3D& uv = mesh.mTextureCoords[set][vertex];
                asset.uvSets[set][first + vertex] =
                    isFinite({uv.x, uv.y}) ? Point{uv.x, uv.y} : Point();
            }
        }
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices == 3) {
                auto& triangle = asset.triangles.emplace_back();
                std::ranges::transform(std::span(face.mIndices, 3), triangle.begin(),
                                       [&](unsigned own) { return first + static_cast<int>(own); });
            }
        }
    }

    const std::filesystem::path& path_;
    const aiScene& scene_;
    bool isGltf_ = isGltf(path_);
    std::map<std::vector<unsigned>, std::shared_ptr<const MeshAsset>> assets_;
    std::map<std::string, int> nameCounts_;
};

/// Assimp repeats the last line of a PLY file that is cut short, and never stops if that line is in
/// the header.
bool isWholePly(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    bool isText = false;
    double rows = 0;
    std::string keyword;
    for (std::string line; keyword != "end_header" && std::getline(file, line);) {
        std::istringstream words(line);
        std::string kind;
        double count = 0;
        words >> keyword >> kind >> count;
        isText = isText || (keyword == "format" && kind == "ascii");
        rows += keyword == "element" ? count : 0;
    }
    if (!isText) {
        return keyword == "end_header" &&
               rows <= static_cast<double>(std::filesystem::file_size(path));
    }
    for (std::string line; std::getline(file >> std::ws, line);) {
        --rows;
    }
    return keyword == "end_header" && rows <= 0;
}

void requireReadable(const std::filesystem::path& path) {
    std::error_code fault;
    const std::uintmax_t bytes = std::filesystem::file_size(path, fault);
    if (fault) {
        throw meshError(path, "{}. Check the path.", fault.message());
    }
    if (!readMeshEndings.contains(lowered(toText(path.extension())))) {
        throw meshError(path,
                        "meshes of this format are not read. Export it as glTF, OBJ, PLY or STL.");
    }
    if (bytes == 0) {
        throw meshError(path, "the file is empty. Export it again.");
    }
    if (bytes > mostMeshBytes) {
        throw meshError(path,
                        "it is over {} MB. Export it without its textures, and with no more than "
                        "{} triangles.",
                        mostMeshBytes / 1'000'000, inWords(mostMeshTriangles));
    }
    if (lowered(toText(path.extension())) == ".ply" && !isWholePly(path)) {
        throw meshError(path, "it is not a PLY file, or is cut short. Export it again.");
    }
}

void requireSound(const std::filesystem::path& path, const aiScene& scene) {
    std::size_t triangles = 0;
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
            // Assimp's triangulation would abort.
            if (face.mNumIndices == 0) {
                throw meshError(path, "it is damaged, as a face has no corners. Export it again.");
            }
            triangles += std::max(face.mNumIndices, 2U) - 2;
        }
        for (const aiVector3D& vertex : std::span(mesh->mVertices, mesh->mNumVertices)) {
            if (!std::isfinite(vertex.x + vertex.y + vertex.z)) {
                throw meshError(
                    path,
                    "a vertex has a coordinate that is not a finite number. Mend or delete it.");
            }
        }
    }
    if (triangles == 0) {
        throw meshError(path, "it has no faces, only points or lines. Export it as a mesh.");
    }
    if (triangles > mostMeshTriangles) {
        throw meshError(path,
                        "it has {} triangles, and the limit is {}. Decimate it, or export only "
                        "what is near the river.",
                        triangles, inWords(mostMeshTriangles));
    }
}

/// Assimp would otherwise try each of its formats on a damaged file, and some never stop.
void keepOnlyLoadersOf(const std::filesystem::path& path, Assimp::Importer& importer) {
    const std::string ending = lowered(toText(path.extension())).substr(1);
    for (std::size_t index = importer.GetImporterCount(); index-- > 0;) {
        const std::string endings = importer.GetImporterInfo(index)->mFileExtensions;
        if ((' ' + endings + ' ').find(' ' + ending + ' ') == std::string::npos) {
            const std::unique_ptr<Assimp::BaseImporter> loader(importer.GetImporter(index));
            importer.UnregisterLoader(loader.get());
        }
    }
}

std::vector<PlacedMesh> readInOwnAxes(const std::filesystem::path& path) {
    requireReadable(path);
    Assimp::Importer importer;
    keepOnlyLoadersOf(path, importer);
    importer.SetIOHandler(new MendedFiles);
    importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, creaseDegrees);
    const aiScene* scene = importer.ReadFile(toText(path), aiProcess_ValidateDataStructure);
    if (scene != nullptr) {
        requireSound(path, *scene);
        // An STL file has only its faces' normals, and many programs leave those at zero.
        const unsigned anew =
            lowered(toText(path.extension())) == ".stl" ? aiProcess_ForceGenNormals : 0U;
        scene = importer.ApplyPostProcessing(aiProcess_Triangulate | aiProcess_GenSmoothNormals |
                                             anew | aiProcess_JoinIdenticalVertices);
    }
    if (scene == nullptr) {
        throw meshError(
            path,
            "it cannot be read as a mesh ({}). If it is damaged or cut short, export it again.",
            printable(trimmed(nameFrom(aiString(importer.GetErrorString())))));
    }
    std::vector<PlacedMesh> instances = SceneReader(path, *scene).read();
    std::erase_if(instances, [](const PlacedMesh& each) { return each.basis.determinant() == 0; });
    if (instances.empty()) {
        throw meshError(path, "its scene shows no faces. Export it with its visible objects.");
    }
    if (instances.size() > mostMeshInstances) {
        throw meshError(
            path, "it has {} instances, and the limit is {}. Export only those near the river.",
            instances.size(), mostMeshInstances);
    }
    return instances;
}

PlacedMesh placedIn(const MeshFrame& frame, const std::filesystem::path& path,
                    const PlacedMesh& own) {
    const Basis toMap = basisOf(frame.axes, path);
    const Vector3 offset =
        toMap({static_cast<float>(own.position.x), static_cast<float>(own.position.y),
               static_cast<float>(own.height)});
    PlacedMesh placed{own.asset, toMap * own.basis, frame.origin + Point{offset.x, offset.y},
                      frame.height + offset.z};
    const MeshBounds bounds = placed.bounds();
    const double farthest =
        std::max({distance(bounds.plan.low, frame.origin), distance(bounds.plan.high, frame.origin),
                  bounds.top - frame.height, frame.height - bounds.bottom});
    if (!(farthest < farthestMeshMetres)) {
        throw meshError(
            path,
            "it reaches {:.0f} km from its origin, and the limit is {:g}. Check its unit, "
            "or export it relative to the project's origin.",
            farthest / 1000, farthestMeshMetres / 1000);
    }
    return placed;
}

} // namespace

bool isMeshFile(const std::filesystem::path& path) {
    const std::string ending = lowered(toText(path.extension()));
    return readMeshEndings.contains(ending) || otherMeshEndings.contains(ending);
}

std::vector<PlacedMesh> readMeshScene(const std::filesystem::path& path, const MeshFrame& frame) {
    std::vector<PlacedMesh> instances = readInOwnAxes(path);
    for (PlacedMesh& instance : instances) {
        instance = placedIn(frame, path, instance);
    }
    return instances;
}

PlacedMesh readMeshAsset(const std::filesystem::path& path, const MeshFrame& frame) {
    const std::vector<PlacedMesh> instances = readInOwnAxes(path);
    std::size_t triangles = 0;
    for (const PlacedMesh& instance : instances) {
        triangles += instance.asset->triangles.size();
    }
    if (triangles > mostMeshTriangles) {
        throw meshError(path,
                        "its instances come to {} triangles, and the limit for one mesh is {}. "
                        "Export only that mesh.",
                        triangles, inWords(mostMeshTriangles));
    }
    auto asset = std::make_shared<MeshAsset>(joinedAsset(instances));
    asset->name = printable(toText(path.stem()));
    asset->fileName = instances.front().asset->fileName;
    asset->finish();
    return placedIn(frame, path, {asset});
}

} // namespace thalweg
