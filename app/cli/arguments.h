#pragma once

#include "sources/changes.h"

#include <variant>

namespace thalweg {

enum class Command { Import, Reimport, Info, Bake, Merge, Erode, Sample, Nodes };

/// A flag that stands for a parameter of the document's node of some type.
struct FlagSetting {
    std::string flag;
    std::string nodeType;
    std::string parameter;
    std::string value;
};

struct Arguments {
    Command command = Command::Info;
    Sources sources;
    std::vector<FlagSetting> settings;
    std::vector<Segment> gauges;
    std::filesystem::path output;
    std::string sample;
    std::optional<std::string> shard;
    Paths shardFolders;
    bool json = false;
    bool writesMaps = false;
    bool onlyEstimates = false;
};

/// The arguments; or an exit status, once help or a complaint has been printed.
std::variant<Arguments, int> parseArguments(int count, char** words);

} // namespace thalweg
