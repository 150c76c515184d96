#pragma once

#include "bake/exporter.h"
#include "document/plugin_files.h"

#include <map>

namespace thalweg {

struct Preset {
    const Exporter* exporter = nullptr;
    std::string title;
    std::string summary;
    /// The export node's parameters that it reads. If it does not say, it may read any.
    std::optional<std::vector<std::string>> settings;

    bool uses(const std::string& parameter) const;
};

/// The exporter plugins that are installed. Of two with one name, the first is used.
class Presets {
public:
    Presets();

    /// Throws a `UsageError` that lists the presets there are.
    const Preset& named(const std::string& name) const;
    std::vector<std::string> names() const;
    /// One line for each file that was skipped.
    const std::vector<std::string>& warnings() const { return warnings_; }

private:
    /// Returns why the plugin is skipped, if it is.
    std::string add(const PluginFile& plugin);

    std::map<std::string, Preset> presets_;
    std::vector<std::string> warnings_;
};

} // namespace thalweg
