#include "scatter/props.h"

#include "base/angles.h"
#include "base/random.h"
#include "scatter/particles.h"
#include "scatter/tree_models.h"

#include <numeric>

namespace thalweg {
namespace {

PropModel::Vector floatsOf(Point flat, double up) {
    return {static_cast<float>(flat.x), static_cast<float>(flat.y), static_cast<float>(up)};
}

/// Joins the model's last two rows of vertices with triangles.
void joinLastRows(PropModel& model, int length) {
    const int upper = static_cast<int>(model.positions.size()) - length;
    const int lower = upper - length;
    for (int step = 0; step + 1 < length; ++step) {
        model.triangles.push_back({lower + step, lower + step + 1, upper + step + 1});
        if (model.positions[upper + step] != model.positions[upper + step + 1]) {
            model.triangles.push_back({lower + step, upper + step + 1, upper + step});
        }
    }
}

/// Models a pebble from just under its middle upwards. Its plan stays within the unit circle.
PropModel pebbleModel(int sides, const std::vector<double>& latitudes) {
    PropModel model;
    for (const double latitude : latitudes) {
        const double up = std::sin(latitude * radiansPerDegree);
        const double out = latitude == 90 ? 0 : std::cos(latitude * radiansPerDegree);
        for (int side = 0; side <= sides; ++side) {
            const Point direction = directionAt(fullTurn * (side % sides) / sides);
            // The pebble is blunter at one end, as rolled stones are.
            const Point flat{direction.x, direction.y * (0.94 - 0.06 * direction.x)};
            const auto shade = static_cast<float>(0.72 + 0.28 * up);
            model.positions.push_back(floatsOf(flat * std::pow(out, 0.8), up));
            model.normals.push_back(floatsOf(direction * out, up));
            model.colours.push_back({shade, shade, shade});
        }
        if (latitude != latitudes.front()) {
            joinLastRows(model, sides + 1);
        }
    }
    return model;
}

/// A boulder is a ball that has lost some caps along flat faces, and has then had its edges worn.
class WornBlock {
public:
    /// A greater `sharpness` leaves sharper edges.
    WornBlock(int seed, int faces, double sharpness) : sharpness_(sharpness) {
        Random random(hashOf("boulder", seed));
        for (int face = 0; face < faces; ++face) {
            const double up = 1 - 2 * (face + random.fraction()) / faces;
            const Point flat =
                directionAt(2.4 * face + random.between(-0.5, 0.5)) * std::sqrt(1 - up * up);
            const double apart = random.between(0.68, 0.98);
            faces_.push_back({flat.x / apart, flat.y / apart, up / apart});
        }
    }

    using Vector = std::array<double, 3>;

    /// The point of the surface in a direction of length 1, and the normal there.
    std::array<Vector, 2> towards(const Vector& direction) const {
        constexpr double ballRadius = 1.25;
        double sum = std::pow(1 / ballRadius, sharpness_);
        Vector normal{sum * direction[0], sum * direction[1], sum * direction[2]};
        for (const Vector& face : faces_) {
            const double nearness =
                std::max(std::inner_product(face.begin(), face.end(), direction.begin(), 0.0), 0.0);
            const double weight = std::pow(nearness, sharpness_ - 1);
            sum += weight * nearness;
            for (int axis = 0; axis < 3; ++axis) {
                normal[axis] += weight * face[axis];
            }
        }
        const double radius = 1.1 * std::pow(sum, -1 / sharpness_);
        const double length = std::hypot(normal[0], normal[1], normal[2]);
        return {{{radius * direction[0], radius * direction[1], radius * direction[2]},
                 {normal[0] / length, normal[1] / length, normal[2] / length}}};
    }

private:
    std::vector<Vector> faces_; ///< Each is its normal over its distance from the middle.
    double sharpness_;
};

PropModel boulderModel(const WornBlock& block, int level) {
    constexpr std::array sidesOfLevels{18, 10, 6};
    const int sides = sidesOfLevels[level];
    const int rings = 2 * sides / 3 - 1;
    PropModel model;
    for (int ring = 0; ring <= rings; ++ring) {
        const double latitude = mix(-65, 90, 1.0 * ring / rings) * radiansPerDegree;
        for (int side = 0; side <= sides; ++side) {
            const Point flat = directionAt(fullTurn * (side % sides) / sides) *
                               (ring == rings ? 0 : std::cos(latitude));
            const auto [position, normal] = block.towards({flat.x, flat.y, std::sin(latitude)});
            model.positions.push_back(floatsOf({position[0], position[1]}, position[2]));
            model.normals.push_back(floatsOf({normal[0], normal[1]}, normal[2]));
            const auto shade = static_cast<float>(0.8 + 0.2 * std::sin(latitude));
            model.colours.push_back({shade, shade, shade});
        }
        if (ring > 0) {
            joinLastRows(model, sides + 1);
        }
    }
    return model;
}

std::array<PropModel, propDetailLevels> boulderModels(const WornBlock& block) {
    return {boulderModel(block, 0), boulderModel(block, 1), boulderModel(block, 2)};
}

struct Clump {
    int blades = 0;
    double width = 0;
    double spread = 0; ///< The scatter of the roots, and of the sideways speeds.
    double droop = 0;  ///< The fraction of its rise that gravity takes from a blade.
    PropModel::Vector root;
    PropModel::Vector tip;
};

/// A blade is the trail of a particle that is thrown up and blown along x (Reeves and Blau 1985).
void addBlade(const Clump& clump, int segments, double widening, Random& random, PropModel& model) {
    const Point outwards = directionAt(random.between(0, fullTurn));
    const double vigour = random.between(0.6, 1.15);
    const double out = clump.spread * std::sqrt(random.fraction());
    const Point across = leftOf(turnedTo(outwards, directionAt(random.between(-1, 1))));
    const auto tone = static_cast<float>(random.between(0.75, 1.25));
    const ParticleForces forces{
        vigour * clump.droop * random.between(0.6, 1.4), 0.5, {1.1 * vigour, 0}};
    ParticleState particle{outwards * (0.6 * out), -0.05, outwards * out,
                           vigour * (1.3 + clump.droop / 2)};
    for (int step = 0; step <= segments; ++step) {
        const double age = 1.0 * step / segments;
        const double half = widening * clump.width / 2 * (1 - age * age * age);
        PropModel::Vector colour{};
        for (int channel = 0; channel < 3; ++channel) {
            colour[channel] =
                tone * static_cast<float>(mix(clump.root[channel], clump.tip[channel], age));
        }
        for (const double side : {-1.0, 1.0}) {
            model.positions.push_back(
                floatsOf(particle.position + across * (side * half), particle.height));
            // A clump is lit as a whole, so that its blades do not flicker.
            model.normals.push_back(floatsOf(outwards * 0.6, 0.8));
            model.colours.push_back(colour);
        }
        if (step > 0) {
            joinLastRows(model, 2);
        }
        particle = advanced(particle, forces, {}, 1.0 / segments);
    }
}

/// A coarser level keeps only the first blades, and widens them to cover as much.
PropModel clumpModel(const Clump& clump, int level) {
    constexpr std::array segments{5, 3, 2};
    const double thinning = std::pow(2.2, level);
    PropModel model;
    Random random(clump.blades);
    for (int blade = 0; blade < clump.blades / thinning; ++blade) {
        addBlade(clump, segments[level], thinning, random, model);
    }
    return model;
}

} // namespace

const PropModel& modelOf(PropKind kind, int level) {
    constexpr Clump reeds{26, 0.022, 0.2, 0.5, {0.05F, 0.085F, 0.02F}, {0.26F, 0.30F, 0.085F}};
    constexpr Clump grass{36, 0.05, 0.85, 3.2, {0.04F, 0.08F, 0.015F}, {0.17F, 0.28F, 0.055F}};
    static const std::array<std::array<PropModel, propDetailLevels>, propNames.size()> models{
        {{pebbleModel(10, {-35, 0, 30, 60, 90}), pebbleModel(7, {-5, 45, 90}),
          pebbleModel(5, {0, 90})},
         {clumpModel(reeds, 0), clumpModel(reeds, 1), clumpModel(reeds, 2)},
         {clumpModel(grass, 0), clumpModel(grass, 1), clumpModel(grass, 2)},
         boulderModels({1, 11, 8}),
         boulderModels({2, 10, 22}),
         boulderModels({3, 13, 14}),
         {shrubModel(0), shrubModel(1), shrubModel(2)},
         {broadleafModel(0), broadleafModel(1), broadleafModel(2)},
         {coniferModel(0), coniferModel(1), coniferModel(2)}}};
    return models.at(static_cast<int>(kind)).at(level);
}

} // namespace thalweg
