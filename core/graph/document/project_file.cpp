#include "document/project_file.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"
#include "document/bookmarks.h"
#include "document/edits.h"
#include "document/json_file.h"
#include "document/run_folder.h"
#include "document/simulation_cache.h"

#include <nlohmann/json.hpp>

namespace thalweg {
namespace {

Json valueToJson(const ParameterValue& value, const std::filesystem::path& folder) {
    if (const auto* paths = std::get_if<Paths>(&value)) {
        Json texts = Json::array();
        for (const std::filesystem::path& path : *paths) {
            texts.push_back(toText(pathFrom(folder, path)));
        }
        return texts;
    }
    if (const auto* numbers = std::get_if<Numbers>(&value)) {
        return *numbers;
    }
    if (const auto* number = std::get_if<double>(&value)) {
        return *number;
    }
    return std::get<std::string>(value);
}

ParameterValue valueFromJson(const Json& json, const Parameter& parameter,
                             const std::filesystem::path& folder) {
    if (json.is_number()) {
        return json.get<double>();
    }
    if (json.is_string()) {
        return json.get<std::string>();
    }
    // A missing plugin's parameter has no declaration.
    const bool isAside = parameter.name.empty() && !json.empty() && json.front().is_string();
    if (!std::holds_alternative<Paths>(parameter.defaultValue) && !isAside) {
        return json.get<Numbers>();
    }
    Paths paths;
    for (const std::string& text : json.get<std::vector<std::string>>()) {
        paths.push_back(followPath(folder, toPath(text)));
    }
    return paths;
}

Document documentFromJson(const Json& json, NodeTypes types, const std::filesystem::path& folder) {
    if (!json.is_object() || !json.contains("thalweg")) {
        throw Error("It is not a Thalweg project. Make one with `thalweg import`.");
    }
    if (!json.at("thalweg").is_number()) {
        throw Error("Its \"thalweg\" must be the number of its format, such as {}.", projectFormat);
    }
    if (json.at("thalweg") > projectFormat) {
        throw Error("It was saved by a newer Thalweg, in format {}; this one reads format {}. "
                    "Update Thalweg.",
                    json.at("thalweg").dump(), projectFormat);
    }
    Document document{json.at("crs").get<std::string>()};
    if (json.contains("origin")) {
        const auto [x, y, height] = json.at("origin").get<std::array<double, 3>>();
        document = setOrigin(std::move(document), {{x, y}, height});
    }
    for (const Json& bookmark : json.value("bookmarks", Json::array())) {
        document = withBookmark(std::move(document), bookmarkFromJson(bookmark));
    }
    const auto& nodes = json.at("nodes").get_ref<const Json::array_t&>();
    for (const Json& node : nodes) {
        document = addNode(std::move(document), nodeFromJson(node, types, folder));
    }
    for (const Json& node : nodes) {
        for (const auto& [input, source] :
             node.at("inputs").get<std::map<std::string, std::string>>()) {
            document =
                connectNodes(std::move(document), source, node.at("id").get<std::string>(), input);
        }
    }
    return document;
}

std::filesystem::path folderOf(const std::filesystem::path& file) {
    return resolvedPath(absolutePath(file).parent_path());
}

} // namespace

Json nodeToJson(const Node& node, const std::filesystem::path& folder) {
    Json json{{"id", node.id},
              {"type", node.type->name},
              {"inputs", node.inputs},
              {"parameters", Json::object()}};
    for (const Parameter& parameter : node.type->parameters) {
        json["parameters"][parameter.name] = valueToJson(node.value(parameter.name), folder);
    }
    for (const auto& [name, value] : node.parameters) {
        json["parameters"][name] = valueToJson(value, folder);
    }
    if (node.isBypassed) {
        json["bypassed"] = true;
    }
    if (!node.name.empty()) {
        json["name"] = node.name;
    }
    if (node.isLocked) {
        json["locked"] = true;
    }
    if (node.position) {
        json["position"] = {node.position->x, node.position->y};
    }
    if (node.data) {
        json["data"] = node.data->toJson();
    }
    return json;
}

Node nodeFromJson(const Json& json, NodeTypes types, const std::filesystem::path& folder) {
    const auto typeName = json.at("type").get<std::string>();
    const auto type = std::ranges::find(types, typeName, &NodeType::name);
    if (type == types.end()) {
        throw Error("It has a node of unknown type \"{}\". Open it with a newer Thalweg.",
                    printable(typeName));
    }
    Node node{json.at("id").get<std::string>(), *type};
    const Json::object_t& parameters = json.at("parameters").get_ref<const Json::object_t&>();
    for (const auto& [name, value] : parameters) {
        node.parameters[name] = valueFromJson(
            value, node.type->keepsAside(name) ? Parameter() : node.type->parameter(name), folder);
    }
    node.isBypassed = json.value("bypassed", false);
    node.name = printable(json.value("name", ""));
    node.isLocked = json.value("locked", false);
    if (json.contains("position")) {
        const auto [x, y] = json.at("position").get<std::array<float, 2>>();
        node.position = {x, y};
    }
    if (node.type->readData != nullptr && json.contains("data")) {
        node.data = node.type->readData(json.at("data"));
    }
    if (node.type->simulator && json.contains("run")) {
        node.run = loadRun(folder / toPath(json.at("run").get<std::string>()));
    }
    return node;
}

void saveProject(const Document& document, const std::filesystem::path& path) {
    Json json{{"thalweg", projectFormat}, {"crs", document.crs}};
    if (const auto& origin = document.origin) {
        json["origin"] = {origin->position.x, origin->position.y, origin->height};
    }
    for (const Bookmark& bookmark : document.bookmarks) {
        json["bookmarks"].push_back(bookmarkToJson(bookmark));
    }
    json["nodes"] = Json::array();
    RunFolder runs(path);
    for (const Node& node : document.nodes) {
        json["nodes"].push_back(nodeToJson(node, folderOf(path)));
        if (node.run) {
            const std::filesystem::path file = runs.save(*node.run);
            json["nodes"].back()["run"] = toText(file.parent_path().filename() / file.filename());
        }
    }
    writeJsonFile(json, path);
    runs.removeUnnamedRuns();
}

Document loadProject(const std::filesystem::path& path, NodeTypes types) {
    const Json json = readJsonFile(path, true);
    try {
        return documentFromJson(json, types, folderOf(path));
    } catch (const Json::exception& error) {
        throwDamaged(path, error);
    } catch (const Error& error) {
        throw Error("{}: {}", toText(path), error.what());
    }
}

} // namespace thalweg
