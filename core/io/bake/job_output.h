#pragma once

#include "base/hash.h"
#include "base/parallel.h"

#include <filesystem>
#include <nlohmann/json.hpp>

namespace thalweg {

/// Where a preset's work goes. `keep` and `path` may be called on any thread.
class JobOutput {
public:
    virtual ~JobOutput() = default;

    /// Calls `work` for each index on several threads, and the steps that it returns one at a time
    /// and in order. It shows progress, and throws if the user cancels.
    virtual void forEach(std::size_t count,
                         const std::function<OrderedStep(std::size_t)>& work) = 0;

    /// Keeps a file of the previous export, if it was made from the same key and has not been
    /// changed since. If this returns false, write the file.
    virtual bool keep(const std::string& name, Key key) = 0;
    /// Where to write a file. It reaches the user's folder only if the whole export succeeds.
    /// A key that covers all that the file is made from lets the next export `keep` it.
    virtual std::filesystem::path path(const std::string& name, Key key = 0) = 0;
    /// Writes a file that the engine or the user will go on to change, unless an earlier export
    /// began it with the same text.
    virtual void begin(const std::string& name, const std::string& text) = 0;

    /// The preset adds to this all that is needed to decode its files.
    virtual nlohmann::ordered_json& manifest() = 0;
    virtual void warn(const std::string& message) = 0;
};

} // namespace thalweg
