#include "layer.h"

namespace thalweg::usd {

Prim& Prim::addChild(std::string childName, const std::string& type) {
    constexpr std::int32_t defines = 0;
    const std::string childPath = path + '/' + childName;
    return children.emplace_back(
        Prim{std::move(childName),
             childPath,
             {{"specifier", scalar(Type::Specifier, defines)}, {"typeName", token(type)}}});
}

Fields& Prim::addAttribute(std::string property, const std::string& type,
                           std::optional<Value> value) {
    Fields& own =
        properties.emplace_back(Property{std::move(property), {{"typeName", token(type)}}}).fields;
    if (value) {
        own.emplace(value->type == Type::TimeSamples ? "timeSamples" : "default",
                    std::move(*value));
    }
    return own;
}

Fields& Prim::addUniform(std::string property, const std::string& type, Value value) {
    constexpr std::int32_t uniform = 1;
    Fields& own = addAttribute(std::move(property), type, std::move(value));
    own["variability"] = scalar(Type::Variability, uniform);
    return own;
}

Fields& Prim::addPrimvar(const std::string& primvar, const std::string& type, Value value,
                         const std::string& interpolation) {
    Fields& own = addAttribute("primvars:" + primvar, type, std::move(value));
    own["interpolation"] = token(interpolation);
    return own;
}

void Prim::addConnection(std::string property, const std::string& type, std::string source) {
    addAttribute(std::move(property), type)["connectionPaths"] = {Type::PathListOp,
                                                                  {std::move(source)}};
}

void Prim::addRelationship(std::string property, std::vector<std::string> targets) {
    constexpr std::int32_t uniform = 1;
    properties.push_back({std::move(property),
                          {{"variability", scalar(Type::Variability, uniform)},
                           {"targetPaths", {Type::PathListOp, std::move(targets)}}}});
}

} // namespace thalweg::usd
