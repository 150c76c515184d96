#pragma once

#include "base/hash.h"
#include "base/parallel.h"

#include <filesystem>
#include <nlohmann/json.hpp>

namespace thalweg {

/// The parts of an export that take time.
enum class ExportStage { Ranges, Textures, Heights, WaterMesh, TerrainMesh, Props, Count };

/// What a preset will write, from which the host estimates the size, the time and the progress.
struct ExportPlan {
    bool findsRanges = false; ///< It calls `maxSpeed` or `maxDepth`.
    double textureBytes = 0;  ///< This is for one pixel of all its textures, uncompressed.
    bool coversBanks = false; ///< Those have values on the banks too.
    double heights = 0;       ///< It writes this many samples of the ground,
    double heightBytes = 0;   ///< and this is for each of them, uncompressed.
    double framePixels = 0;   ///< These are the pixels of all the frames of a flipbook.
    bool hasGroundWeights = false;
    bool hasRawHeights = false; ///< They are not compressed.
    bool hasWaterMesh = false;
    bool hasTextMeshes = false;
    bool hasTerrainMesh = false;
    bool hasProps = false;
    bool hasMaterial = false;
};

/// Where a preset's work goes. `keep` and `path` may be called on any thread.
class JobOutput {
public:
    virtual ~JobOutput() = default;

    /// Calls `work` for each index on several threads, and the steps that it returns one at a time
    /// and in order. It shows progress, and throws if the user cancels.
    virtual void forEach(std::size_t count,
                         const std::function<OrderedStep(std::size_t)>& work) = 0;

    /// Says that the work from here to the next such call is some fraction of a stage.
    virtual void expect(ExportStage stage, double fraction) = 0;

    /// Returns the user's folder, which a preset may look at but must not write into.
    virtual std::filesystem::path folder() const = 0;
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
