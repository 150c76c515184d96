#include "obstacles/solid.h"

#include "base/angles.h"
#include "base/easing.h"
#include "base/random.h"
#include "geometry/polyline.h"
#include "geometry/segment_index.h"

#include <Eigen/Geometry>

namespace thalweg {
namespace {

using Vector = Eigen::Vector3d;

/// The exponent along a sweep, which rounds the edges of its two ends a little.
constexpr double sweepSquareness = 24;

/// How far a superellipse is from its centre in a direction.
double superRadius(Point direction, double exponent) {
    return std::pow(std::pow(std::abs(direction.x), exponent) +
                        std::pow(std::abs(direction.y), exponent),
                    -1 / exponent);
}

/// Curves the y axis into an arc of some curvature towards x, and takes each section along.
Point bent(Point point, double curvature) {
    if (std::abs(curvature) < 1e-9) {
        return point;
    }
    const double radius = 1 / curvature;
    const Point turn = directionAt(point.y * curvature);
    return {radius - (radius - point.x) * turn.x, (radius - point.x) * turn.y};
}

/// The same shape in `count` points, which include its corners if they are few enough.
Ring resampled(Ring ring, int count) {
    if (std::ssize(ring) > count) {
        ring.push_back(ring.front());
        const MeasuredLine line(ring);
        ring.resize(count);
        for (int index = 0; index < count; ++index) {
            ring[index] = line.pointAt(line.length() * index / count);
        }
    }
    while (std::ssize(ring) < count) {
        const std::vector<Segment> edges = edgesOf({ring});
        const auto longest = std::ranges::max_element(edges, {}, &Segment::length);
        ring.insert(ring.begin() + (longest - edges.begin()) + 1, longest->at(0.5));
    }
    return ring;
}

/// A point on a section's edge, and the point that it moves towards as the section shrinks.
struct Rib {
    Point edge;
    Point spine;
};

/// A section that cannot all be seen from its middle, such as a hook, shrinks from side to side.
std::vector<Rib> ribsOf(const Ring& section) {
    // A little past half-way, so that the two sides meet.
    constexpr double spineFraction = 0.55;
    const SegmentIndex edges(edgesOf({section}));
    const bool isStar = std::ranges::all_of(
        edges.segments(), [](const Segment& edge) { return cross(edge.start, edge.end) > 0; });
    std::vector<Rib> ribs(section.size());
    for (int index = 0; index < std::ssize(section); ++index) {
        ribs[index].edge = section[index];
        if (!isStar) {
            const Point inward = unit(
                leftOf(unit(edgeOf(section, index - 1).vector()) + unit(edges[index].vector())));
            const SegmentHit across = edges.cast(section[index] + inward * 1e-6, inward);
            ribs[index].spine =
                section[index] + inward * (across ? spineFraction * across.distance : 0);
        }
    }
    return ribs;
}

/// Chips flat faces off a rock, and makes any solid a little lumpy.
class Roughness {
public:
    explicit Roughness(const Solid& solid) : isChipped_(solid.kind == SolidKind::Rock) {
        Random random(hashOf(solid.seed));
        for (Face& face : faces_) {
            const double rise = random.between(-1, 1);
            const Point flat =
                directionAt(random.between(0, fullTurn)) * std::sqrt(1 - rise * rise);
            face = {{flat.x, flat.y, rise}, random.between(0.72, 1.0), random.between(0, fullTurn)};
        }
    }

    /// The fraction by which the surface moves outwards, at a point of the solid within ±1.
    double at(const Vector& point) const {
        const Vector direction = point.normalized();
        double chipped = 1.15;
        double lumps = 0;
        for (const auto& [normal, offset, phase] : faces_) {
            chipped = std::min(chipped, offset / std::max(normal.dot(direction), 0.1));
            lumps += std::sin(7 * offset * normal.dot(point) + phase);
        }
        return isChipped_ ? chipped - 0.94 + 0.006 * lumps : 0.025 * lumps;
    }

private:
    struct Face {
        Vector normal;
        double offset = 0;
        double phase = 0;
    };

    bool isChipped_;
    std::array<Face, 22> faces_;
};

class Surface {
public:
    explicit Surface(const Solid& solid)
        : solid_(solid),
          roughness_(solid),
          exponent_(solid.kind == SolidKind::Rock ? solid.squareness : sweepSquareness),
          waterline_{0, 2 * solid.sunk - 1} {
        waterline_.x = std::pow(1 - std::pow(std::abs(waterline_.y), exponent_), 1 / exponent_);
    }

    Ring section(int count) const {
        if (solid_.kind != SolidKind::Log && !solid_.footprint.empty()) {
            return resampled(solid_.footprint, count);
        }
        Ring ring(count);
        for (int index = 0; index < count; ++index) {
            const Point direction = directionAt(fullTurn * index / count);
            ring[index] = direction * superRadius(direction, solid_.squareness);
        }
        return ring;
    }

    /// The size of the section and its place on the axis, from one pole at −1 to the other at 1.
    Point profile(double latitude) const {
        const Point direction = directionAt(latitude * fullTurn / 4);
        return direction * superRadius(direction, exponent_);
    }

    Point profileAtWaterline() const { return waterline_; }

    Vector at(const Rib& rib, Point profile) const {
        return solid_.kind == SolidKind::Log ? lying(rib.edge, profile) : upright(rib, profile);
    }

private:
    /// Every deformation but roughness starts from the waterline, and leaves it as it is.
    Vector upright(const Rib& rib, Point profile) const {
        const double rise = profile.y - waterline_.y;
        const double shown = mix(solid_.waterlineRoughness, 1, smootherStep(2.5 * std::abs(rise)));
        const Point onSolid = mix(rib.spine, rib.edge, profile.x);
        const double roughness =
            1 + shown * solid_.roughness * roughness_.at({onSolid.x, onSolid.y, profile.y});
        const double fraction = std::max(-1.0, rise / (1 - waterline_.y));
        const Point scaled =
            mix(rib.spine, onSolid, roughness * (1 - solid_.taper * fraction) / waterline_.x) / 2;
        const Point flat = turnedTo(directionAt(solid_.twist * radiansPerDegree * fraction),
                                    {scaled.x * solid_.length, scaled.y * solid_.width});
        const double top = (1 - solid_.sunk) * solid_.height;
        const Point side = bent({flat.x, rise * roughness * solid_.height / 2},
                                curvatureOver(top, std::max(solid_.length, solid_.width)));
        return {side.x, flat.y, side.y};
    }

    /// A twist turns the section's shape and not its points, so that two of them stay on the water.
    Vector lying(Point section, Point profile) const {
        const Point direction = unit(section);
        const Point twisted =
            turnedTo(directionAt(solid_.twist * radiansPerDegree * profile.y / 2), direction);
        const double roughness =
            1 + solid_.roughness * roughness_.at({twisted.x / 2, twisted.y / 2, 1.5 * profile.y});
        const double size = superRadius(twisted, solid_.squareness) * profile.x * roughness *
                            (1 - solid_.taper * (profile.y + 1) / 2) / 2;
        const Point plan = bent({direction.x * size * solid_.width, profile.y * solid_.length / 2},
                                curvatureOver(solid_.length, solid_.width));
        return {plan.y, plan.x, direction.y * size * solid_.height};
    }

    /// A tighter bend would fold the inside of the solid through itself.
    double curvatureOver(double length, double thickness) const {
        return std::clamp(solid_.bend * radiansPerDegree / length, -1 / thickness, 1 / thickness);
    }

    const Solid& solid_;
    Roughness roughness_;
    double exponent_;
    Point waterline_;
};

SolidGrid::Vector toFloats(const Vector& vector) {
    const Eigen::Vector3f floats = vector.cast<float>();
    return {floats.x(), floats.y(), floats.z()};
}

/// Takes a normal from the four neighbouring points. A pole faces away from the middle ring.
Vector normalAt(const std::vector<Vector>& points, const SolidGrid& grid, int ring, int column) {
    const int lap = grid.columns - 1;
    const auto at = [&](int row, int place) {
        return points[row * grid.columns + place % lap];
    };
    if (ring == 0 || ring == grid.rings - 1) {
        Vector outward = Vector::Zero();
        for (int place = 0; place < lap; ++place) {
            outward += at(ring, place) - at(grid.rings / 2, place);
        }
        return outward;
    }
    return (at(ring, column + 1) - at(ring, column + lap - 1))
        .cross(at(ring + 1, column) - at(ring - 1, column));
}

} // namespace

Key Solid::key() const {
    const std::array numbers{length, width, height,    sunk, squareness,        taper,
                             twist,  bend,  roughness, seed, waterlineRoughness};
    return hashOf(kind, numbers, footprint);
}

Solid typicalSolid(SolidKind kind, double radius, int seed) {
    Random random(hashOf(seed));
    Solid solid{.kind = kind, .length = 2 * radius, .seed = static_cast<double>(seed)};
    if (kind == SolidKind::Rock) {
        solid.width = solid.length * random.between(0.68, 0.95);
        solid.height = solid.length * random.between(0.6, 0.9);
        solid.sunk = random.between(0.42, 0.55);
        solid.squareness = random.between(2.1, 3);
        solid.taper = random.between(0, 0.3);
        solid.twist = random.between(-25, 25);
        solid.bend = random.between(-12, 12);
        solid.roughness = random.between(0.7, 1);
    } else if (kind == SolidKind::Pier) {
        solid.width = solid.length / 3;
        solid.height = 2 * solid.length;
        solid.sunk = 0.4;
        solid.squareness = 3;
        solid.taper = 0.12;
    } else {
        solid.width = solid.height = std::max(0.1, solid.length * random.between(0.08, 0.11));
        solid.taper = 0.3;
        solid.bend = random.between(-20, 20);
        solid.roughness = 0.5;
    }
    return solid;
}

Ring waterlineOf(const Solid& solid) {
    constexpr double edgeMetres = 0.25;
    constexpr int stepsAlongLog = 8;
    const Surface surface(solid);
    Ring ring;
    const auto add = [&](Point section, Point profile) {
        const Vector point = surface.at({section}, profile);
        ring.push_back({point.x(), point.y()});
    };
    if (solid.kind == SolidKind::Log) {
        for (const double side : {-1, 1}) {
            for (int step = 0; step <= stepsAlongLog; ++step) {
                add({side, 0}, surface.profile(side * (0.5 - 1.0 * step / stepsAlongLog)));
            }
        }
        return ring;
    }
    const double perimeter = fullTurn * (solid.length + solid.width) / 4;
    const int count = 4 * static_cast<int>(std::clamp(perimeter / edgeMetres / 4, 4.0, 12.0));
    for (const Point section : surface.section(std::max<int>(count, std::ssize(solid.footprint)))) {
        add(section, surface.profileAtWaterline());
    }
    return ring;
}

SolidGrid gridOf(const Solid& solid, int stride) {
    const Surface surface(solid);
    SolidGrid grid{(SolidGrid::finestRings - 1) / stride + 1,
                   (SolidGrid::finestColumns - 1) / stride + 1};
    const std::vector<Rib> section = ribsOf(surface.section(grid.columns - 1));
    std::vector<Vector> points;
    for (int ring = 0; ring < grid.rings; ++ring) {
        const Point profile = surface.profile(2.0 * ring / (grid.rings - 1) - 1);
        for (int column = 0; column < grid.columns; ++column) {
            points.push_back(surface.at(around(section, column), profile));
        }
    }
    for (int index = 0; index < std::ssize(points); ++index) {
        grid.positions.push_back(toFloats(points[index]));
        grid.normals.push_back(toFloats(
            normalAt(points, grid, index / grid.columns, index % grid.columns).normalized()));
    }
    return grid;
}

std::array<float, 3> colourOf(const Solid& solid) {
    Random random(hashOf(solid.seed, "colour"));
    const double light = random.between(0.75, 1.2);
    const double warmth = random.between(0, 0.03);
    const std::array<Vector, 3> colours{Vector(0.17 + warmth, 0.165, 0.155 - warmth) * light,
                                        Vector(0.36, 0.35, 0.32),
                                        Vector(0.13, 0.085, 0.05) * light};
    return toFloats(colours[static_cast<int>(solid.kind)]);
}

} // namespace thalweg
