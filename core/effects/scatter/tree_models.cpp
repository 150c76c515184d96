#include "scatter/tree_models.h"

#include "base/angles.h"
#include "base/random.h"
#include "base/vector3.h"

namespace thalweg {
namespace {

constexpr Vector3 barkColour{0.085F, 0.068F, 0.05F};
constexpr Vector3 upwards{0, 0, 1};

PropModel::Vector arrayOf(Vector3 vector) {
    return {vector.x, vector.y, vector.z};
}

Vector3 raised(Point flat, double up) {
    return {static_cast<float>(flat.x), static_cast<float>(flat.y), static_cast<float>(up)};
}

Vector3 anyDirection(Random& random) {
    const double up = random.between(-1, 1);
    return raised(directionAt(random.between(0, fullTurn)) * std::sqrt(1 - up * up), up);
}

int addTreeVertex(Vector3 position, Vector3 normal, Vector3 colour, PropModel& model) {
    model.positions.push_back(arrayOf(position));
    model.normals.push_back(arrayOf(unit(normal)));
    model.colours.push_back(arrayOf(colour));
    return static_cast<int>(model.positions.size()) - 1;
}

/// A limb is a pyramid that ends in a point.
void addLimb(Vector3 foot, Vector3 tip, double radius, int sides, PropModel& model) {
    const int top = addTreeVertex(tip, upwards, barkColour * 0.5F, model);
    for (int side = 0; side < sides; ++side) {
        const Point outwards = directionAt(fullTurn * side / sides);
        addTreeVertex(foot + raised(outwards * radius, 0), raised(outwards, 0.2), barkColour,
                      model);
        model.triangles.push_back({top, top + 1 + side, top + 1 + (side + 1) % sides});
    }
}

/// A crown of boughs, each a ball of leaves.
struct Crown {
    int boughs = 0;
    int leaves = 0; ///< There are so many at the finest level.
    double leafSize = 0;
    double middle = 0; ///< The height of its middle.
    double radius = 0; ///< That of the ball on which the boughs lie.
    double boughRadius = 0;
    Vector3 colour;
};

/// A coarser level has fewer leaves, which are larger so as to cover as much.
void addCrown(const Crown& crown, int level, PropModel& model) {
    const double thinning = std::pow(5, level);
    const auto size = static_cast<float>(crown.leafSize * std::pow(thinning, 0.45));
    const Vector3 middle = raised({}, crown.middle);
    Random boughs(crown.boughs);
    for (int bough = 0; bough < crown.boughs; ++bough) {
        const double up = 1 - 1.7 * (bough + 0.5) / crown.boughs;
        const Point flat =
            directionAt(2.4 * bough) * (std::sqrt(1 - up * up) * boughs.between(0.7, 1.15));
        const Vector3 centre =
            middle + raised(flat * crown.radius, up * (1 - crown.middle - crown.boughRadius));
        const auto radius = static_cast<float>(crown.boughRadius * boughs.between(0.75, 1.2));
        const Vector3 colour = crown.colour * static_cast<float>(boughs.between(0.8, 1.2));
        if (level == 0) {
            addLimb(raised({}, std::max(centre.z - 0.45, crown.middle - 0.45)), centre, 0.008, 3,
                    model);
        }
        Random random(hashOf(bough, crown.boughs));
        for (int leaf = 0; leaf < crown.leaves / thinning / crown.boughs; ++leaf) {
            const Vector3 outwards = anyDirection(random);
            const auto depth = static_cast<float>(std::pow(random.fraction(), 0.3));
            const Vector3 place =
                centre + Vector3{outwards.x, outwards.y, 0.75F * outwards.z} * (radius * depth);
            const Vector3 along = anyDirection(random);
            const Vector3 across = unit(cross(along, outwards + anyDirection(random)));
            // Leaves are lit as the whole bough is, and those that are deep in the crown are dark.
            const Vector3 normal =
                outwards + unit(place - middle) + anyDirection(random) * 0.5F + upwards * 0.5F;
            const float openness = std::min(
                norm(place - middle) / static_cast<float>(crown.radius + crown.boughRadius), 1.0F);
            const Vector3 own =
                colour * ((0.25F + 0.8F * openness * depth) * (1 + 0.25F * outwards.z) *
                          static_cast<float>(random.between(0.8, 1.25)));
            const int first = addTreeVertex(place + along * size, normal, own * 1.25F, model);
            addTreeVertex(place + (across * 0.42F - along * 0.5F) * size, normal, own, model);
            addTreeVertex(place - (across * 0.42F + along * 0.5F) * size, normal, own, model);
            model.triangles.push_back({first, first + 1, first + 2});
        }
    }
}

} // namespace

PropModel shrubModel(int level) {
    PropModel model;
    addCrown({.boughs = 13,
              .leaves = 3000,
              .leafSize = 0.033,
              .middle = 0.42,
              .radius = 0.42,
              .boughRadius = 0.24,
              .colour = {0.125F, 0.19F, 0.06F}},
             level, model);
    return model;
}

PropModel broadleafModel(int level) {
    PropModel model;
    addLimb({0, 0, -0.15F}, {0.02F, 0, 0.8F}, 0.026, 6 - level, model);
    addCrown({.boughs = 22,
              .leaves = 3000,
              .leafSize = 0.024,
              .middle = 0.56,
              .radius = 0.22,
              .boughRadius = 0.125,
              .colour = {0.1F, 0.165F, 0.036F}},
             level, model);
    return model;
}

PropModel coniferModel(int level) {
    constexpr Vector3 needles{0.045F, 0.092F, 0.036F};
    constexpr double lowest = 0.1;
    const double thinning = std::pow(4.5, level);
    const double size = 0.036 * std::pow(thinning, 0.42);
    const double sprays = 2400 / thinning;
    PropModel model;
    addLimb({0, 0, -0.15F}, upwards, 0.016, 6 - level, model);
    Random random(1);
    for (int spray = 0; spray < sprays; ++spray) {
        // Sprays of needles droop from branches, which lie in whorls round the stem.
        const double whorl = std::round(17 * std::pow((spray + 0.5) / sprays, 0.62));
        const double reach = (0.01 + 0.18 * whorl / 17) * (1 + 0.15 * std::sin(7 * whorl));
        const Point outwards =
            directionAt(whorl + 0.9 * std::floor(random.between(0, 7)) + random.between(-0.3, 0.3));
        const double out = std::sqrt(random.fraction());
        const double height = mix(0.99, lowest + 0.06, whorl / 17) - 0.35 * reach * out +
                              random.between(-0.015, 0.015);
        const Vector3 place = raised(outwards * (reach * out), height);
        const double own = size * (0.45 + 0.55 * whorl / 17);
        const Vector3 across =
            raised(leftOf(outwards) * (0.26 * own), own * random.between(-0.25, 0.25));
        const Vector3 normal = raised(outwards, 0.6) + anyDirection(random) * 0.3F;
        const Vector3 colour =
            needles * static_cast<float>((0.3 + 0.8 * out * out) * random.between(0.8, 1.2));
        const int first = addTreeVertex(place + raised(outwards * (0.8 * own), -0.9 * own), normal,
                                        colour * 1.25F, model);
        addTreeVertex(place + across + raised(outwards * (-0.4 * own), 0.3 * own), normal,
                      colour * 0.8F, model);
        addTreeVertex(place - across + raised(outwards * (-0.4 * own), 0.3 * own), normal,
                      colour * 0.8F, model);
        model.triangles.push_back({first, first + 1, first + 2});
    }
    return model;
}

} // namespace thalweg
