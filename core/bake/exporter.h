#pragma once

// The interface between Thalweg and an export preset; see docs/plugins.md. Plugins that were built
// against it must go on working, so functions are only ever added, and at the end of a class.

#include "base/hash.h"
#include "base/parallel.h"
#include "base/raster.h"

#include <QtPlugin>
#include <nlohmann/json.hpp>

#include <filesystem>

namespace thalweg {

struct ExportTile {
    /// Columns count east and rows north, from the corner of the extent if the user gave one, and
    /// otherwise from the origin of the CRS. So an edit never renumbers a tile.
    std::int64_t column = 0;
    std::int64_t row = 0;
    PixelRect pixels;
};

/// Some pixels of some grid.
struct ExportArea {
    PixelGrid grid;
    PixelRect pixels;

    Box bounds() const { return grid.window(pixels).bounds(); }
};

struct ExportSection {
    double level = 0;
    double width = 0;
    double depth = 0; ///< The mean, as is the speed.
    double speed = 0;
    bool isInLake = false;
};

struct ExportLake {
    std::string name;
    Polyline shore;
    double level = 0;
};

struct ExportReach {
    int id = 0;
    std::string name;
    Polyline points; ///< Smoothed, drawn downstream, and meeting its neighbours exactly.
    std::vector<ExportSection> sections; ///< One for each point.
    double dischargeIn = 0;
    double dischargeOut = 0;
    double width = 0;
    double depth = 0;
    bool culvert = false;
};

struct ExportVertex {
    Point position;
    double level = 0;
    double depth = 0;
    Point velocity;
};

struct ExportMesh {
    std::vector<ExportVertex> vertices;
    std::vector<std::array<int, 3>> triangles; ///< Anticlockwise from above.
};

/// A mesh with normals. Positions are metres east and north of its origin, and then heights.
struct ExportShape {
    using Vector = std::array<float, 3>;

    std::string name;
    Point origin;
    std::vector<Vector> positions;
    std::vector<Vector> normals;
    std::vector<std::array<int, 3>> triangles; ///< Anticlockwise from outside.
    Vector colour{};                           ///< Linear.
};

/// A shockwave at rest, from the right bank's side to the left's.
struct ExportCrest {
    int obstacle = 0;
    bool isFront = false;
    Polyline points;
    std::vector<double> levels; ///< One for each point, as is the height above that.
    std::vector<double> amplitudes;
};

/// A texture that tiles: 256 by 256 pixels, south row first, of slope east, slope north, height and
/// a pattern for foam. Each has a mean of ½ and a deviation of ⅙.
struct ExportRipples {
    std::vector<std::uint8_t> pixels;
    double size = 0;
    double strength = 0;
};

/// The loop of a simulation.
struct ExportEddies {
    Window window; ///< Its cells.
    int frames = 0;
    double seconds = 0; ///< Of the whole loop.
    /// What a frame adds to the maps "east", "north" and "foam", on any pixels and any thread.
    std::function<std::vector<Raster>(int number, const Window&)> frame;
};

/// In the axes of its fall's box: x downstream, y to the left and z up.
struct ExportFallFrame {
    std::vector<std::array<float, 4>> positions; ///< And froth, from 0 to 1.
    std::vector<std::array<float, 4>> normals;   ///< And the thickness of the water behind.
    std::vector<std::array<float, 4>> velocities;
    std::vector<std::array<std::uint32_t, 4>> quads; ///< Anticlockwise from outside.
};

struct ExportFall {
    std::string name; ///< A user's text.
    Point corner;
    Point axis;
    double floor = 0;
    std::array<double, 3> size{};
    double margin = 0; ///< At each end of the box, where the river's own surface still shows.
    double lipLevel = 0;
    double framesInSecond = 0;
    int frames = 0;
    Key key = 0;
    std::function<ExportFallFrame(int number)> frame; ///< On any thread.
};

struct ExportEmitter {
    std::string name;  ///< A user's text.
    int shape = 0;     ///< A puff, drops or a leaf.
    double rate = 0;   ///< Births in a second.
    double radius = 0; ///< Round a source.
    double lifetime = 0;
    double scatter = 0; ///< The greatest random speed at birth.
    double gravity = 0;
    double drag = 0; ///< Per second, towards the wind or the current.
    Point wind;
    bool floats = false;
    std::vector<double> sizes; ///< At even steps over a life, as are the colours.
    std::vector<std::array<double, 4>> colours;
    std::vector<std::array<double, 6>> sources; ///< A position and a velocity.
};

struct ExportParticles {
    std::vector<ExportEmitter> emitters;
    Point origin;
    /// For each particle: lifetime, phase, shape and a random share. Then, at each of 12 moments:
    /// east and north of the origin, height and size; and linear colour and opacity.
    std::vector<std::array<float, 4>> tracks;
};

/// With z up, and to be seen from both sides.
struct ExportModel {
    std::vector<ExportShape::Vector> positions;
    std::vector<ExportShape::Vector> normals;
    std::vector<ExportShape::Vector> colours;
    std::vector<std::array<int, 3>> triangles;
};

struct ExportInstance {
    Point position;
    double height = 0;
    Point axis; ///< Where the model's x points.
    ExportShape::Vector scales{};
    ExportShape::Vector colour{}; ///< It multiplies the model's.
};

/// All the pebbles, reeds or clumps of grass.
struct ExportProps {
    std::string name;
    std::vector<ExportModel> levels; ///< The most detailed first.
    std::vector<ExportInstance> instances;
};

/// One of the processes that a bake is split between.
struct ExportShard {
    /// Its own run of the tiles. Those of all the shards, in turn, are the whole list.
    template <typename Tile>
    std::vector<Tile> shareOf(const std::vector<Tile>& tiles) const {
        return {tiles.begin() + std::ssize(tiles) * (number - 1) / count,
                tiles.begin() + std::ssize(tiles) * number / count};
    }

    int number = 1;
    int count = 1;
};

/// What the host offers a preset. Lengths are metres, with x east and y north in the project's CRS.
/// `maps`, `keyOf`, `keep` and `path` may be called from any thread.
class ExportJob {
public:
    virtual ~ExportJob() = default;

    /// A code or WKT; empty for a made-up world.
    virtual std::string crs() const = 0;
    virtual PixelGrid grid() const = 0;
    virtual PixelRect extent() const = 0;
    /// A square round the extent whose side is a power of two. With a single texture, it is the
    /// extent itself.
    virtual ExportArea square() const = 0;

    /// How many heights the user wants along its side: one more than a power of two.
    virtual int terrainSide() const = 0;

    // A parameter of the export node, such as "tile_size".
    virtual double setting(const std::string& name) const = 0;
    virtual std::string text(const std::string& name) const = 0;
    virtual std::vector<double> numbers(const std::string& name) const = 0;

    // The user's value, or else that of the most extreme pixel, rounded up.
    virtual double maxSpeed() = 0;
    virtual double maxDepth() = 0;
    /// The lowest and the highest that the water stands.
    virtual std::array<double, 2> levelRange() const = 0;

    /// Tiles `size` pixels square that may hold water, numbered as `ExportTile` says.
    virtual std::vector<ExportTile> wetTiles(int size) const = 0;

    /// Tiles that may hold any value at all, counted from the extent's north-west corner as an
    /// image format would.
    virtual std::vector<GridIndex> imageTiles(int size) const = 0;

    virtual bool hasMap(const std::string& name) const = 0;

    /// One raster for each name: "east" and "north" (m/s), "depth", "distance", "surface" and
    /// "terrain" (m). These are 0 on land: "foam" (0 to 1), "crest_height" (m), "crest_slope_east",
    /// "crest_slope_north", and "ripples_1" to "ripples_3", which are the shares that `ripples`
    /// have. On eroded ground there are "erosion", "deposit" and "runoff" (m). With a simulation
    /// there is "turbulence" (m/s).
    virtual std::vector<Raster> maps(const std::vector<std::string>& names,
                                     const ExportArea& area) const = 0;
    /// Changes whenever those maps do, and costs far less.
    virtual Key keyOf(const std::vector<std::string>& names, const ExportArea& area) const = 0;

    /// Calls `work` for each index on several threads, and the steps that it returns one at a time
    /// and in order. It shows progress, and throws if the user cancels.
    virtual void forEach(std::size_t count,
                         const std::function<OrderedStep(std::size_t)>& work) = 0;

    virtual std::vector<ExportReach> reaches() const = 0;
    virtual std::vector<ExportLake> lakes() const = 0;
    /// Each is an outer ring and then its islands.
    virtual std::vector<std::vector<Polyline>> waterPolygons() const = 0;
    /// One sheet from bank to bank, with no overlaps. It may go on beyond the box.
    virtual ExportMesh waterMesh(const Box& box) const = 0;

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

    virtual std::vector<ExportShape> obstacles(const Box& box) const = 0;
    virtual std::vector<ExportCrest> crests(const Box& box) const = 0;
    /// The waves of those crests, as one sheet that lies on the water mesh.
    virtual ExportShape crestSheet(const Box& box) const = 0;
    /// The first is wherever the others are not.
    virtual std::vector<ExportRipples> ripples() const = 0;

    /// The cells that were eroded, if the project has those maps.
    virtual ExportArea erodedArea() const = 0;

    /// Of the simulations that touch a box.
    virtual std::vector<ExportEddies> eddies(const Box& box) const = 0;
    virtual std::vector<ExportFall> falls(const Box& box) const = 0;
    // These two show progress. If there would be too many, they thin them and warn.
    virtual ExportParticles particles(const Box& box) = 0;
    virtual std::vector<ExportProps> props(const Box& box) = 0;
    /// Those from above, on any thread: linear red, green and blue, how much they cover, a normal's
    /// east and north, and metres over the ground.
    virtual std::vector<Raster> bedPicture(const Window& window) const = 0;

    /// 1 of 1, unless the preset `canSplit`.
    virtual ExportShard shard() const = 0;

    /// The project's origin: the x, y and height that are (0, 0, 0) in an engine. No edit moves it.
    virtual std::array<double, 3> origin() const = 0;

    /// Whether "terrain" has had the water seated in it. If not, it is the user's ground unchanged.
    virtual bool isGroundCarved() const = 0;
    /// Whether a box has so many pebbles and plants that `props` gives only some.
    virtual bool thinsProps(const Box& box) const = 0;
};

class Exporter {
public:
    virtual ~Exporter() = default;

    /// Throws to abandon the export.
    virtual void write(ExportJob& job) const = 0;
    /// Whatever the export node's layout.
    virtual bool needsSingleTexture() const { return false; }
    /// Whether it writes only its shard's share of the tiles, and all else only in the first shard.
    /// A merge joins the manifests' "tiles", and sparse GeoTIFFs of one name.
    virtual bool canSplit() const { return false; }
};

} // namespace thalweg

#define THALWEG_EXPORTER_IID "thalweg.Exporter/1"
Q_DECLARE_INTERFACE(thalweg::Exporter, THALWEG_EXPORTER_IID)
