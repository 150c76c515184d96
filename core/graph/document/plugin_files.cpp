#include "document/plugin_files.h"

#include "base/paths.h"
#include "base/reason.h"
#include "base/text.h"
#include "document/node_type.h"

#include <QDir>
#include <QJsonDocument>
#include <QLibrary>
#include <QPluginLoader>
#include <nlohmann/json.hpp>

namespace thalweg {
namespace {

/// An empty list declares a setting that names files.
ParameterValue defaultFromJson(const Json& usual) {
    if (usual == Json::array()) {
        return Paths();
    }
    return usual.is_number() ? ParameterValue(usual.get<double>()) : usual.get<std::string>();
}

Parameter parameterFromJson(const Json& json) {
    Parameter parameter{.name = json.at("name"),
                        .defaultValue = defaultFromJson(json.at("default")),
                        .unit = json.value("unit", ""),
                        .least = json.value("least", -1e9),
                        .greatest = json.value("greatest", 1e9),
                        .help = json.value("help", ""),
                        .isWhole = json.value("whole", false),
                        .choices = json.value("choices", std::vector<std::string>()),
                        .label = json.value("label", "")};
    parameter.check(parameter.defaultValue);
    return parameter;
}

PluginFile readPluginFile(const QString& path) {
    const QJsonObject all = QPluginLoader(path).metaData();
    const Json about =
        Json::parse(QJsonDocument(all["MetaData"].toObject()).toJson().toStdString());
    PluginFile plugin{toPath(path.toStdString()), all["IID"].toString().toStdString()};
    try {
        plugin.preset = about.value("preset", "");
        plugin.title = about.value("title", plugin.preset);
        plugin.summary = about.value("summary", "");
        std::vector<std::string> names;
        for (const Json& setting : about.value("settings", Json::array())) {
            if (!setting.is_string()) {
                plugin.declared.push_back(parameterFromJson(setting));
            }
            names.push_back(setting.is_string() ? setting : setting.at("name"));
        }
        plugin.settings = about.contains("settings") ? std::optional(names) : std::nullopt;
    } catch (const std::exception& error) {
        plugin.fault = reasonOf(error);
    }
    return plugin;
}

std::filesystem::path& ownPluginFolder() {
    static std::filesystem::path folder = installFolder() / "lib/thalweg";
    return folder;
}

} // namespace

void setOwnPluginFolder(const std::filesystem::path& folder) {
    ownPluginFolder() = folder;
}

std::vector<PluginFile> installedPlugins() {
    QStringList folders = qEnvironmentVariable("THALWEG_PLUGIN_PATH")
                              .split(QDir::listSeparator(), Qt::SkipEmptyParts);
    folders << QDir(ownPluginFolder()).path();
    std::vector<PluginFile> plugins;
    for (const QString& folder : folders) {
        for (const QFileInfo& file : QDir(folder).entryInfoList(QDir::Files, QDir::Name)) {
            if (QLibrary::isLibrary(file.fileName())) {
                plugins.push_back(readPluginFile(file.absoluteFilePath()));
            }
        }
    }
    return plugins;
}

} // namespace thalweg
