#include "materials.h"

namespace thalweg::usd {
namespace {

Prim& addShader(Prim& material, const std::string& name, const std::string& id) {
    Prim& shader = material.addChild(name, "Shader");
    shader.addUniform("info:id", "token", token(id));
    return shader;
}

/// Returns the material's surface.
Prim& addPreviewSurface(Prim& material, float roughness) {
    Prim& surface = addShader(material, "Surface", "UsdPreviewSurface");
    surface.addAttribute("inputs:roughness", "float", scalar(Type::Float, roughness));
    surface.addAttribute("outputs:surface", "token");
    material.addConnection("outputs:surface", "token", surface.path + ".outputs:surface");
    return surface;
}

/// Returns the path of the reader's output.
std::string addPrimvarReader(Prim& material, const std::string& primvar, const std::string& type) {
    Prim& reader = addShader(material, primvar, "UsdPrimvarReader_" + type);
    reader.addAttribute("inputs:varname", "string", Value{Type::String, {primvar}});
    reader.addAttribute("outputs:result", type);
    return reader.path + ".outputs:result";
}

Prim& addTexture(Prim& material, const char* stem, const std::string& uvs, bool isNormalMap) {
    Prim& texture = addShader(material, stem, "UsdUVTexture");
    texture.addAttribute("inputs:file", "asset",
                         Value{Type::Asset, {std::string("./") + stem + ".png"}});
    texture.addAttribute("inputs:sourceColorSpace", "token", token(isNormalMap ? "raw" : "sRGB"));
    for (const char* wrap : {"inputs:wrapS", "inputs:wrapT"}) {
        texture.addAttribute(wrap, "token", token(isNormalMap ? "repeat" : "clamp"));
    }
    if (isNormalMap) {
        texture.addAttribute("inputs:scale", "float4",
                             scalar(Type::Float4, std::array{2.F, 2.F, 2.F, 1.F}));
        texture.addAttribute("inputs:bias", "float4",
                             scalar(Type::Float4, std::array{-1.F, -1.F, -1.F, 0.F}));
    }
    texture.addConnection("inputs:st", "float2", uvs);
    texture.addAttribute("outputs:rgb", "float3");
    return texture;
}

void fillWaterMaterial(Prim& material, float waveRepeats) {
    const std::string uvs = addPrimvarReader(material, "st", "float2");
    Prim& tiling = addShader(material, "Tiling", "UsdTransform2d");
    tiling.addConnection("inputs:in", "float2", uvs);
    tiling.addAttribute("inputs:scale", "float2",
                        scalar(Type::Float2, std::array{waveRepeats, waveRepeats}));
    tiling.addAttribute("outputs:result", "float2");
    const Prim& colour = addTexture(material, "water_colour", uvs, false);
    const std::string tiledUvs = tiling.path + ".outputs:result";
    const Prim& waves = addTexture(material, "waves", tiledUvs, true);
    Prim& surface = addPreviewSurface(material, 0.1F);
    surface.addAttribute("inputs:ior", "float", scalar(Type::Float, 1.33F));
    surface.addConnection("inputs:diffuseColor", "color3f", colour.path + ".outputs:rgb");
    surface.addConnection("inputs:normal", "normal3f", waves.path + ".outputs:rgb");
}

} // namespace

void addMaterials(Prim& root, float waveRepeats) {
    Prim& materials = root.addChild("Materials", "Scope");
    fillWaterMaterial(materials.addChild("Water", "Material"), waveRepeats);
    Prim& solid = materials.addChild("Solid", "Material");
    const std::string colours = addPrimvarReader(solid, "displayColor", "float3");
    addPreviewSurface(solid, 0.85F).addConnection("inputs:diffuseColor", "color3f", colours);
}

void bindMaterial(Prim& prim, const std::string& material) {
    prim.fields["apiSchemas"] = {Type::TokenListOp, {"MaterialBindingAPI"}};
    prim.addRelationship("material:binding", {"/River/Materials/" + material});
}

} // namespace thalweg::usd
