#pragma once

#include "document/parameter.h"

#include <optional>

namespace thalweg {

/// What a preset's plugin says of itself, which is read without loading it.
struct PluginFile {
    std::filesystem::path path;
    std::string interfaceId;
    std::string preset;
    std::string title; ///< What the editor calls it.
    std::string summary;
    /// The export node's parameters that it reads. If it does not say, it may read any.
    std::optional<std::vector<std::string>> settings;
    std::vector<Parameter> declared; ///< Those among them that are its own.
    std::string fault;               ///< Why its description cannot be used, if it cannot.
};

/// The libraries in the folders of THALWEG_PLUGIN_PATH, and then those that came with the program.
std::vector<PluginFile> installedPlugins();

/// Says where the latter are, in a program that is not ours. Call it before anything else.
void setOwnPluginFolder(const std::filesystem::path& folder);

} // namespace thalweg
