#include "writers/glb_builder.h"

#include "base/error.h"
#include "look/river_look.h"

namespace thalweg {
namespace {

// These constants come from the glTF 2.0 specification.
constexpr int floatType = 5126;
constexpr int unsignedIntType = 5125;
constexpr int vertexTarget = 34962;
constexpr int indexTarget = 34963;
constexpr double mostBytes = 4e9;

QByteArray word(qsizetype value) {
    const auto narrow = static_cast<std::uint32_t>(value);
    return bytesOf(std::span(&narrow, 1));
}

QByteArray padded(QByteArray bytes, char filler) {
    return bytes.append((4 - bytes.size() % 4) % 4, filler);
}

void addWaterImages(const WaterImages& images, std::size_t material, GlbBuilder& builder) {
    const std::size_t colour = builder.addTexture(images.colour);
    const std::size_t waves = builder.addTexture(images.waves);
    builder.json["extensionsUsed"] = Json::array({"KHR_texture_transform"});
    Json& water = builder.json["materials"][material];
    water["pbrMetallicRoughness"].erase("baseColorFactor");
    water["pbrMetallicRoughness"]["baseColorTexture"] = {{"index", colour}};
    water["normalTexture"] = {
        {"index", waves},
        {"scale", 0.5},
        {"extensions",
         {{"KHR_texture_transform", {{"scale", {images.waveRepeats, images.waveRepeats}}}}}}};
}

} // namespace

std::size_t GlbBuilder::append(const char* list, Json item) {
    json[list].push_back(std::move(item));
    return json[list].size() - 1;
}

std::size_t GlbBuilder::addMaterial(const char* name, const std::array<double, 4>& colour,
                                    double roughness) {
    return append(
        "materials",
        {{"name", name},
         {"pbrMetallicRoughness",
          {{"baseColorFactor", colour}, {"metallicFactor", 0}, {"roughnessFactor", roughness}}}});
}

std::size_t GlbBuilder::addView(const QByteArray& bytes) {
    const auto start = data_.size();
    data_ += padded(bytes, '\0');
    return append("bufferViews",
                  {{"buffer", 0}, {"byteOffset", start}, {"byteLength", bytes.size()}});
}

std::size_t GlbBuilder::addTexture(const QByteArray& png) {
    const std::size_t image =
        append("images", {{"bufferView", addView(png)}, {"mimeType", "image/png"}});
    return append("textures", {{"source", image}});
}

std::size_t GlbBuilder::addFloats(const QByteArray& bytes, std::size_t components) {
    const std::size_t view = addView(bytes);
    return append("accessors",
                  {{"bufferView", view},
                   {"componentType", floatType},
                   {"count", bytes.size() / (components * sizeof(float))},
                   {"type", components == 1 ? "SCALAR" : fmt::format("VEC{}", components)}});
}

void GlbBuilder::setTarget(std::size_t accessor, int target) {
    const std::size_t view = json["accessors"][accessor]["bufferView"];
    json["bufferViews"][view]["target"] = target;
}

std::size_t GlbBuilder::addMesh(const Mesh& mesh, std::size_t material) {
    Json attributes;
    const auto addAttribute = [&](const char* name, const auto& vectors) {
        if (!vectors.empty()) {
            attributes[name] = addVectors(vectors);
            setTarget(attributes[name], vertexTarget);
        }
    };
    addAttribute("POSITION", mesh.positions);
    addAttribute("NORMAL", mesh.normals);
    addAttribute("TEXCOORD_0", mesh.uvs);
    addAttribute("TEXCOORD_1", mesh.isWater() ? mesh.flows : mesh.shores);
    addAttribute("TEXCOORD_2", mesh.covers);
    addAttribute("TANGENT", std::vector(mesh.flows.size(), std::array{1.0F, 0.0F, 0.0F, 1.0F}));
    addAttribute("COLOR_0", mesh.colours);

    const std::size_t view = addView(bytesOf(std::span(mesh.indices)));
    const std::size_t indices = append("accessors", {{"bufferView", view},
                                                     {"componentType", unsignedIntType},
                                                     {"count", mesh.indices.size()},
                                                     {"type", "SCALAR"}});
    setTarget(indices, indexTarget);
    const Json primitive{{"attributes", attributes}, {"indices", indices}, {"material", material}};
    return append("meshes", {{"name", mesh.name}, {"primitives", Json::array({primitive})}});
}

std::size_t GlbBuilder::addNode(Json node) {
    const std::size_t number = append("nodes", std::move(node));
    json["scenes"][0]["nodes"].push_back(number);
    return number;
}

QByteArray GlbBuilder::finish() {
    json["buffers"] = Json::array({{{"byteLength", data_.size()}}});
    const QByteArray text = padded(QByteArray::fromStdString(json.dump()), ' ');
    const QByteArray chunks =
        word(text.size()) + "JSON" + text + word(data_.size()) + "BIN" + '\0' + data_;
    if (static_cast<double>(chunks.size()) > mostBytes) {
        throw Error("The meshes are over glTF's limit of 4 GB. Export a smaller --extent.");
    }
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

void writeGlb(ExportJob& job, const std::string& name, const Model& model,
              const std::optional<WaterImages>& images) {
    const auto isEmpty = [](const Mesh& mesh) {
        return mesh.indices.empty();
    };
    if (std::ranges::all_of(model, isEmpty)) {
        throw Error("{} would be empty. Choose an --extent that holds some of it.", name);
    }
    GlbBuilder builder;
    const Colour& waterColour = job.look().waters.front().colour;
    const std::size_t water =
        builder.addMaterial("water", {waterColour[0], waterColour[1], waterColour[2], 1}, 0.12);
    const std::size_t ground = builder.addMaterial("ground", {1, 1, 1, 1}, 1);
    if (images) {
        addWaterImages(*images, water, builder);
    }
    for (const Mesh& mesh : model) {
        if (!isEmpty(mesh)) {
            builder.addNode({{"name", mesh.name},
                             {"mesh", builder.addMesh(mesh, mesh.isWater() ? water : ground)}});
        }
    }
    writeBytes(job, name, builder.finish());
}

} // namespace thalweg
