#pragma once

// What passes along the wires between nodes.

#include "base/memory.h"
#include "evaluator/evaluator.h"
#include "fields/eddies.h"
#include "fields/terrain_tiles.h"
#include "fields/water_cells.h"
#include "fields/waterfall.h"
#include "flow/mixing.h"
#include "foam/foam.h"
#include "gis/dem.h"
#include "gis/map_image.h"
#include "level/carving.h"
#include "look/river_look.h"
#include "ripples/wave_texture.h"
#include "scatter/scatter_settings.h"
#include "values/focus.h"
#include "values/user_meshes.h"
#include "wattle/volume_element.h"
#include "waves/wave_trains.h"

#include <set>

namespace thalweg {

/// The woven revetments of one node.
struct Wattle {
    Weave weave = Weave::Willow;
    double height = 0; ///< The metres that it stands over the water.
    double stitch = 0; ///< The side of one stitch, in metres.
    Colour colour{};
    std::vector<ChannelDab> dabs; ///< An `amount` of 0 takes it away.
};

/// Rivers as the user means them, before any discharge or bank is worked out.
struct Rivers : NodeValue {
    static constexpr const char* kind = "rivers";

    void addObstacles(const std::shared_ptr<const ObstacleSet>& more);

    /// It is shared, as every step of a drag hands it from node to node.
    std::shared_ptr<const RiverNetwork> network = std::make_shared<RiverNetwork>();
    std::vector<FlowPin> pins;
    SizeSettings sizes;
    BankSettings banks;
    std::string note;       ///< How an extract node found them, in words.
    bool wereFound = false; ///< In the terrain, and not imported or drawn.
    std::shared_ptr<const ObstacleSet> obstacles = std::make_shared<ObstacleSet>();
    std::shared_ptr<const UserMeshes> meshes = std::make_shared<UserMeshes>();
    std::vector<std::shared_ptr<const Wattle>> wattles;
};

/// The foam of one node.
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
    double coverage = 1; ///< The fraction that it takes from the ripples before it.
    bool isStandIn =
        false; ///< No ripples node has given it, so the first that is everywhere replaces it.
    std::optional<std::set<int>> reaches; ///< Their ids.
};

struct Water;

/// How the water of a few reaches round an edit takes the place of part of the whole.
struct Excerpt {
    std::shared_ptr<const Water> whole; ///< This is the water as it was before the edit.
    std::vector<int> reaches; ///< The position in the whole of each of the excerpt's reaches.
    std::vector<Box> regions; ///< Beyond these it is wrong, since it was cut out.
    std::vector<int> added;   ///< These of its own cells are shown.
    std::vector<int> removed; ///< These of the whole's cells are hidden. They are sorted.
};

struct Water : NodeValue {
    static constexpr const char* kind = "water";
    Water(std::shared_ptr<const Hydraulics> solved, FlowField flowField)
        : hydraulics(std::move(solved)),
          field(std::move(flowField)),
          newBytes(field.layout().bytes()) {}
    std::size_t bytes() const override { return newBytes; }
    std::shared_ptr<const NodeValue>
    asPartOf(const std::shared_ptr<const NodeValue>& before) const override;

    /// Of all the network, whatever the focus.
    const Hydraulics& allHydraulics() const { return focus ? focus->whole() : *hydraulics; }
    const Water& whole() const { return excerpt ? *excerpt->whole : *this; }

    /// An excerpt's cells come with those of the whole that it leaves. They are in the order of
    /// their keys, so that a pixel that two cells share comes out the same with an excerpt as
    /// without.
    std::vector<WaterCell> cellsTouching(const Box& box) const;
    CellSource cells() const { return CellSource(std::bind_front(&Water::cellsTouching, this)); }
    WaterCell cell(int index) const { return {&field, levels.get(), hydraulics.get(), index}; }
    /// Returns the height up to which a mesh of the scene is wet.
    double waterlineOf(std::size_t mesh) const {
        return mesh < meshWaterlines.size() ? meshWaterlines[mesh] : -1e4;
    }
    /// Gives the cell that has the same flow as one of other water, or -1.
    int twinOf(const WaterCell& other) const;

    /// Gives a copy for a node to add to. The cache forgets it just after this, so the banks that
    /// the two share are counted once.
    std::shared_ptr<Water> derived() const {
        auto copy = std::make_shared<Water>(*this);
        copy->newBytes = sizeof(Water) + bytesOf(problems);
        return copy;
    }

    std::shared_ptr<const Hydraulics> hydraulics;
    FlowField field;
    std::vector<FlowPin> pins;
    std::shared_ptr<const WaterLevels> levels; ///< Null until a level node has given it some.
    /// The layout as the flow node gave it, once a level node has changed that.
    std::shared_ptr<const BankLayout> banks;
    bool hasOwnShores = false; ///< It was laid out again, so its cells are not those of `banks`.
    /// At low water, this is the water that fills the channel, which is what is carved.
    std::shared_ptr<const Water> fullChannel;
    std::optional<WaveTrains> waves;
    std::vector<std::shared_ptr<const Foam>> foams;
    std::vector<Ripples> ripples; ///< The first is everywhere that the others are not.
    std::vector<std::shared_ptr<const Eddies>> eddies; ///< They have modified the field already.
    std::vector<std::shared_ptr<const Waterfall>> falls;
    ScatterSettings scatter;
    std::shared_ptr<const UserMeshes> meshes = std::make_shared<UserMeshes>();
    /// For each mesh of their scene, the height up to which it is wet. It is empty without levels.
    std::vector<double> meshWaterlines;
    std::vector<std::shared_ptr<const Wattle>> wattles;
    std::shared_ptr<const RiverLook> look = std::make_shared<RiverLook>();
    /// For each of the look's waters but the first, the ids of the reaches that have it.
    std::vector<std::set<int>> lookReaches;
    std::shared_ptr<const Mixture> mixture; ///< It says where those waters go. It may be null.
    std::optional<Excerpt> excerpt;         ///< It is set only in a local evaluation.
    /// Unless it is null, the hydraulics and the banks are only those of the water in view.
    std::shared_ptr<const Focus> focus;
    std::size_t newBytes;
};

struct Terrain : NodeValue {
    static constexpr const char* kind = "terrain";

    explicit Terrain(TerrainTiles groundTiles) : ground(std::move(groundTiles)) {}

    std::size_t bytes() const override { return newBytes; }
    /// A copy with other heights.
    std::shared_ptr<Terrain> withGround(TerrainTiles tiles) const;

    /// The ground that a carve node was given, if that was the last node. It is far quicker to
    /// read.
    const TerrainTiles& uncarved() const {
        return carving && carving->isLast ? carving->before : ground;
    }
    /// The ground as its files have it, or else as it was before it was carved.
    const TerrainTiles& original() const { return source ? source->ground : uncarved(); }

    /// What the last carve node did.
    struct Carving {
        std::shared_ptr<const Water> water;
        BankProfile profile;
        TerrainTiles before;
        bool isLast = true; ///< No node has changed the ground since.
    };

    /// What the erosion nodes have left, in metres.
    struct Erosion {
        static constexpr std::array mapNames{"erosion", "deposit", "runoff"};
        /// One of those, and 0 beyond the run.
        Raster map(const std::string& name, const Window& window) const;
        /// How far it has laid the ground bare, from 0 to 1.
        Raster barenessIn(const Window& window) const;

        TerrainTiles change;
        TerrainTiles water;
        std::optional<TerrainTiles> load; ///< While it runs.
    };

    /// The files that the ground was read from, and the heights that they hold.
    struct Source {
        DemSettings dem;
        TerrainTiles ground;
    };

    TerrainTiles ground;
    std::optional<Source> source;
    bool isMeasured = false; ///< It comes from a DEM, so the land goes on beyond its edges.
    std::optional<Carving> carving;
    std::optional<Erosion> erosion;
    std::size_t newBytes = 0;
};

struct Backdrop : NodeValue {
    static constexpr const char* kind = "a picture for the editor";

    std::shared_ptr<const MapImage> image;
    double opacity = 1;
};

struct ExportSettings {
    bool isAdaptive() const { return all.at("advection") == ParameterValue("adaptive"); }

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
