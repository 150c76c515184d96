#include "bake/presets.h"

#include "base/error.h"
#include "base/text.h"
#include "nodes/node_types.h"

#include <QLibrary>
#include <QPluginLoader>

namespace thalweg {

bool Preset::uses(const std::string& parameter) const {
    return parameter == "preset" || parameter == "pixel_size" || parameter == "extent" ||
           !settings || std::ranges::count(*settings, parameter) > 0;
}

Presets::Presets() {
    for (const PluginFile& plugin : installedPlugins()) {
        if (const std::string fault = add(plugin); !fault.empty()) {
            warnings_.push_back(fmt::format("{} is skipped: {}", toText(plugin.path), fault));
        }
    }
}

std::string Presets::add(const PluginFile& plugin) {
    if (!plugin.fault.empty()) {
        return "its description is faulty: " + plugin.fault;
    }
    if (plugin.interfaceId != THALWEG_EXPORTER_IID || plugin.preset.empty()) {
        return "it is not a plugin for " THALWEG_EXPORTER_IID ". Build it again for this Thalweg.";
    }
    for (const Parameter& own : plugin.declared) {
        const Parameter& used = exportNode().parameter(own.name);
        if (used.defaultValue != own.defaultValue || used.allowed() != own.allowed()) {
            return fmt::format("another setting is named {}. Rename the plugin's.", own.name);
        }
    }
    if (presets_.contains(plugin.preset)) {
        return {};
    }
    QPluginLoader loader(QString::fromStdString(toText(plugin.path)));
    // A missing symbol must show now, and not end the program in the middle of an export.
    loader.setLoadHints(QLibrary::ResolveAllSymbolsHint);
    const auto* exporter = qobject_cast<Exporter*>(loader.instance());
    if (exporter == nullptr) {
        return loader.errorString().toStdString();
    }
    presets_[plugin.preset] = {exporter, plugin.title, plugin.summary, plugin.settings};
    return {};
}

std::vector<std::string> Presets::names() const {
    std::vector<std::string> all;
    all.reserve(presets_.size());
    for (const auto& entry : presets_) {
        all.push_back(entry.first);
    }
    return all;
}

const Preset& Presets::named(const std::string& name) const {
    if (!presets_.contains(name)) {
        throw UsageError("There is no preset \"{}\". Choose from {}.{}{}", printable(name),
                         joined(names()), warnings_.empty() ? "" : " ", joined(warnings_, " "));
    }
    return presets_.at(name);
}

} // namespace thalweg
