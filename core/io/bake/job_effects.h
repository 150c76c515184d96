#pragma once

#include "bake/job_geometry.h"
#include "base/hash.h"
#include "base/raster.h"

#include <functional>

namespace thalweg {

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
    /// The maps "look_2" to "look_4" over its box. Columns run downstream, and rows to the left.
    std::array<Raster, 3> looks;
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
    float overWater = 0;          ///< Its height over the nearest water.
};

/// A small square with some props on it.
struct ExportDensity {
    Point centre;
    double count = 0; ///< It need not be whole.
    double size = 0;
    Point axis;
    double height = 0; ///< That of the ground, which has the slope.
    Point slope;
    double overWater = 0;
};

/// All the instances of one kind of stone or plant.
struct ExportProps {
    std::string name;
    std::vector<ExportModel> levels; ///< The most detailed first.
    std::vector<ExportInstance> instances;
    /// Further props are to be scattered over these cells, whose side is `cellMetres`.
    std::vector<ExportDensity> cells;
    double cellMetres = 0;
    /// Each of those is one of these. Their heights and scales are multiples of its cell's size,
    /// and their axes are turned by its cell's.
    std::vector<ExportInstance> variants;
};

/// How pebbles and bank plants are given. With `Automatic` they are instances if they are few.
enum class PropForm { Instances, Densities, Automatic };

/// Where one instance of a user's mesh stands.
struct ExportPlacement {
    Point position;
    double height = 0;
    std::array<ExportShape::Vector, 3>
        axes{};           ///< These are its file's, as metres east, north and up.
    double waterline = 0; ///< It is wet up to this height.
};

/// The instances of one of the user's own meshes.
struct ExportAsset {
    std::string name; ///< This and the file's name are a user's text.
    std::string file;
    std::string role;  ///< It is "scene", "obstacles" or "boulders".
    Key key = 0;       ///< An asset with several roles has the same key in each.
    ExportModel model; ///< It is in the axes and the unit of its file.
    std::vector<ExportPlacement> instances;
};

/// The simulations, particles, pebbles and plants that touch a box.
class JobEffects {
public:
    virtual ~JobEffects() = default;

    virtual std::vector<ExportEddies> eddies(const Box& box) const = 0;
    virtual std::vector<ExportFall> falls(const Box& box) const = 0;
    // These show progress. If there would be too many, they thin them and warn.
    virtual ExportParticles particles(const Box& box) = 0;
    virtual std::vector<ExportProps> props(const Box& box, PropForm form) = 0;
    std::vector<ExportProps> props(const Box& box) { return props(box, PropForm::Instances); }
    virtual std::vector<ExportAsset> assets(const Box& box) = 0;
    /// Whether a box has so many pebbles and plants that `props` gives only some.
    virtual bool thinsProps(const Box& box) const = 0;
    /// Whether the project has a node of pebbles or reeds, without which `bedPicture` is empty.
    virtual bool hasBedPicture() const = 0;
};

} // namespace thalweg
