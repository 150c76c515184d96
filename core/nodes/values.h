#pragma once

// What passes along the wires between nodes.

#include "base/memory.h"
#include "evaluation/eddies.h"
#include "evaluation/evaluator.h"
#include "evaluation/flow_field.h"
#include "evaluation/terrain_tiles.h"
#include "evaluation/waterfall.h"
#include "gis/map_image.h"
#include "scenery/dressing.h"
#include "surface/crests.h"
#include "surface/foam.h"
#include "surface/wave_texture.h"
#include "terrain/carving.h"

#include <set>

namespace thalweg {

/// Rivers as the user means them, before any discharge or bank is worked out.
struct Rivers : NodeValue {
    static constexpr const char* kind = "rivers";

    RiverNetwork network;
    std::vector<FlowPin> pins;
    SizeSettings sizes;
    BankSettings banks;
    bool wereFound = false; ///< In the terrain, and not imported or drawn.
    std::shared_ptr<const ObstacleSet> obstacles = std::make_shared<ObstacleSet>();
};

struct Foam {
    FoamSettings settings;
    std::vector<FoamDab> dabs;
    BoxIndex dabBounds;
};

/// A texture of small waves, and where the water has it.
struct Ripples {
    static constexpr std::size_t mostTogether = 4;

    Key key = 0; ///< Of the texture.
    std::function<std::shared_ptr<const WaveTexture>()> texture;
    double size = 0; ///< In metres.
    double strength = 0;
    double fromSpeed = 0;
    std::optional<std::set<int>> reaches; ///< Their ids.
};

/// Those of a ripples node with its defaults.
Ripples usualRipples(ResultCache& cache);

struct Water : NodeValue {
    static constexpr const char* kind = "water";
    Water(std::shared_ptr<const Hydraulics> solved, FlowField flowField)
        : hydraulics(std::move(solved)),
          field(std::move(flowField)),
          newBytes(field.layout().bytes()) {}
    std::size_t bytes() const override { return newBytes; }

    /// A copy to give surface detail to. The cache forgets it just after this, so the banks that
    /// the two share are counted once.
    std::shared_ptr<Water> dressed() const {
        auto copy = std::make_shared<Water>(*this);
        copy->newBytes = sizeof(Water) + bytesOf(problems);
        return copy;
    }

    std::shared_ptr<const Hydraulics> hydraulics;
    FlowField field;
    std::vector<FlowPin> pins;
    std::shared_ptr<const WaterLevels> levels; ///< Null until a level node has given it some.
    std::optional<WaveSettings> waves;
    std::shared_ptr<const Foam> foam; ///< May be null.
    std::vector<Ripples> ripples;     ///< The first is everywhere that the others are not.
    std::vector<std::shared_ptr<const Eddies>> eddies; ///< They have stirred the field already.
    std::vector<std::shared_ptr<const Waterfall>> falls;
    Dressing scenery;
    std::size_t newBytes;
};

struct Terrain : NodeValue {
    static constexpr const char* kind = "terrain";

    explicit Terrain(TerrainTiles groundTiles) : ground(std::move(groundTiles)) {}

    std::size_t bytes() const override { return newBytes; }
    /// A copy with other heights.
    std::shared_ptr<Terrain> withGround(TerrainTiles tiles) const;

    struct Carving {
        std::shared_ptr<const Water> water;
        BankProfile profile;
    };

    /// What the last erosion node left, in metres.
    struct Erosion {
        static constexpr std::array mapNames{"erosion", "deposit", "runoff"};
        /// One of those, and 0 beyond the run.
        Raster map(const std::string& name, const Window& window) const;

        TerrainTiles change;
        TerrainTiles water;
        std::optional<TerrainTiles> load; ///< While it runs.
    };

    TerrainTiles ground;     ///< Before any carving.
    bool isMeasured = false; ///< It comes from a DEM, so the land goes on beyond its edges.
    std::optional<Carving> carving;
    std::optional<Erosion> erosion;
    std::size_t newBytes = 0;
};

struct Backdrop : NodeValue {
    static constexpr const char* kind = "a picture for the editor";

    std::shared_ptr<const MapImage> image;
};

struct ExportSettings {
    std::string preset;
    double pixelSize = 0; ///< 0 is automatic.
    bool isSingle = false;
    int textureSize = 0; ///< 0 is automatic.
    std::optional<Box> extent;
    std::map<std::string, ParameterValue> all;
};

/// Everything that a bake needs.
struct Scene : NodeValue {
    static constexpr const char* kind = "a scene to bake";

    std::size_t bytes() const override { return water->field.layout().bytes(); }

    std::string crs;
    std::shared_ptr<const Water> water;
    std::shared_ptr<const Terrain> terrain; ///< May be null.
    ExportSettings settings;
    Caches* caches = nullptr;
};

} // namespace thalweg
