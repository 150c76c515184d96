#pragma once

#include "base/box.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace thalweg {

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
    Point slope; ///< That of the level.
};

/// The water of an aqueduct. It passes over the maps, and looks as they do at one point.
struct ExportDeck {
    Point source;
    std::vector<std::array<ExportVertex, 4>> quads; ///< Anticlockwise from above.
};

struct ExportMesh {
    std::vector<ExportVertex> vertices;
    std::vector<std::array<int, 3>> triangles; ///< Anticlockwise from above.
    std::vector<ExportDeck> decks;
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
    double waterline = -1e4;                   ///< It is wet up to this height.
    double roughness = 0.4;                    ///< It is 1 for a rock.
};

/// The strips of one wattle node, whose UVs count stitches.
struct ExportRevetment : ExportShape {
    std::string weave;
    std::vector<std::array<float, 2>> uvs;
};

/// A shockwave at rest, from the right bank's side to the left's.
struct ExportCrest {
    int obstacle = 0;
    bool isFront = false;
    Polyline points;
    std::vector<double> levels; ///< One for each point, as is the height above that.
    std::vector<double> amplitudes;
};

/// The river as lines and triangles.
class JobGeometry {
public:
    virtual ~JobGeometry() = default;

    virtual std::vector<ExportReach> reaches() const = 0;
    virtual std::vector<ExportLake> lakes() const = 0;
    /// Each is an outer ring and then its islands.
    virtual std::vector<std::vector<Polyline>> waterPolygons() const = 0;
    /// One sheet from bank to bank, with no overlaps. It may go on beyond the box.
    virtual ExportMesh waterMesh(const Box& box) const = 0;
    /// Returns the m/s east and north at each point, or nothing for one on land.
    virtual std::vector<std::optional<Point>> currentsAt(const Polyline& points) const = 0;
    /// These are rocks, piers and logs, and then the masonry of weirs, dams and aqueducts.
    virtual std::vector<ExportShape> obstacles(const Box& box) const = 0;
    virtual std::vector<ExportRevetment> revetments(const Box& box) const = 0;
    virtual std::vector<ExportCrest> crests(const Box& box) const = 0;
    /// The waves of those crests, as one sheet that lies on the water mesh.
    virtual ExportShape crestSheet(const Box& box) const = 0;
};

} // namespace thalweg
