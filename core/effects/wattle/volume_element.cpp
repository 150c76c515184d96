#include "wattle/volume_element.h"

#include "base/angles.h"
#include "base/easing.h"
#include "base/random.h"

#include <functional>

namespace thalweg {
namespace {

constexpr int elementSide = VolumeElement::side;

/// The density and the tone of fibres over a cross-section of radius 1.
class YarnSection {
public:
    static constexpr int side = 64;
    /// Loose fibres stand out to this radius.
    static constexpr double reach = 1.6;

    /// The yarn has some plies, each of some fibres, and some loose ones round it.
    YarnSection(int plies, int fibres, double fibreRadius, int looseFibres) {
        Random random(hashOf("yarn", plies, fibres));
        const double apart = plies == 1 ? 0 : 0.52;
        for (int ply = 0; ply < plies; ++ply) {
            const Point middle = directionAt(fullTurn * ply / plies) * apart;
            for (int fibre = 0; fibre < fibres; ++fibre) {
                const double out = (1 - apart - fibreRadius) * std::sqrt((fibre + 0.5) / fibres);
                addFibre(middle + directionAt(2.4 * fibre) * out, fibreRadius,
                         {1, random.between(0.65, 1.2), middle});
            }
        }
        for (int fibre = 0; fibre < looseFibres; ++fibre) {
            addFibre(directionAt(random.between(0, fullTurn)) * random.between(1, reach - 0.1), 0.1,
                     {0.3, 1.3, {}});
        }
    }

    struct Sample {
        double density = 0;
        double tone = 0;
        Point middle; ///< That of its ply, away from which it faces.
    };

    const Sample& at(Point place) const { return samples_[indexOf(place)]; }

private:
    static int indexOf(Point place) {
        const auto along = [](double value) {
            return std::clamp(static_cast<int>((value / reach + 1) / 2 * side), 0, side - 1);
        };
        return along(place.y) * side + along(place.x);
    }

    void addFibre(Point centre, double radius, const Sample& sample) {
        constexpr int steps = 24;
        for (int step = 0; step < steps * steps; ++step) {
            const int row = step / steps;
            if (const Point offset =
                    Point{step % steps + 0.5, row + 0.5} * (2.0 / steps) - Point{1, 1};
                norm(offset) < 1) {
                samples_[indexOf(centre + offset * radius)] = sample;
            }
        }
    }

    std::vector<Sample> samples_ = std::vector<Sample>(std::size_t{side} * side);
};

struct Yarn {
    std::function<Vector3(double)> curve; ///< It repeats as its parameter goes from 0 to 1.
    double radius = 0;
    int twists = 0;
    double tone = 1;
};

Vector3 elementPoint(double x, double y, double z) {
    return {static_cast<float>(x), static_cast<float>(y),
            static_cast<float>(z * VolumeElement::thickness)};
}

/// Sweeps a section along a yarn. Each voxel takes the mean of the samples that fall into it.
void sweep(const YarnSection& section, const Yarn& yarn, VolumeElement& element) {
    constexpr int steps = 3 * elementSide;
    constexpr double samplesPerVoxel = 2;
    const auto voxelRadius = static_cast<float>(yarn.radius * elementSide);
    const int samples = static_cast<int>(YarnSection::reach * voxelRadius * samplesPerVoxel);
    for (int step = 0; step < steps; ++step) {
        const double along = (step + 0.5) / steps;
        const Vector3 run =
            (yarn.curve(along + 0.5 / steps) - yarn.curve(along - 0.5 / steps)) * elementSide;
        const Vector3 aside = unit(cross({0, 0, 1}, run));
        const Vector3 out = cross(unit(run), aside);
        const Point twist = directionAt(fullTurn * yarn.twists * along);
        const auto inSpace = [&](Point own) {
            const Point turned = turnedTo(twist, own);
            return aside * static_cast<float>(turned.x) + out * static_cast<float>(turned.y);
        };
        const Vector3 centre = yarn.curve(along) * elementSide;
        for (const GridIndex index : PixelRect{0, 0, 1, 1}.grown(samples).tiles(1)) {
            const Point own =
                Point{static_cast<double>(index.column), static_cast<double>(index.row)} /
                (voxelRadius * samplesPerVoxel);
            const YarnSection::Sample& sample = section.at(own);
            const Vector3 place = centre + inSpace(own) * voxelRadius;
            if (sample.density > 0 && place.z >= 0 && place.z < VolumeElement::layers) {
                auto& voxel =
                    element.at(static_cast<int>(std::floor(place.x)),
                               static_cast<int>(std::floor(place.y)), static_cast<int>(place.z));
                const auto weight = static_cast<float>(sample.density * norm(run) /
                                                       (samplesPerVoxel * samplesPerVoxel));
                voxel.density += weight;
                voxel.tone += weight * static_cast<float>(sample.tone * yarn.tone);
                voxel.normal += inSpace(own - sample.middle * 0.7) * weight;
            }
        }
    }
}

/// Turns the sums into means, and darkens what lies deep in the weave. An empty voxel takes the
/// tone of its depth, so that filtering leaves no dark fringe.
void finishElement(VolumeElement& element) {
    for (int index = 0; index < std::ssize(element.voxels); ++index) {
        VolumeElement::Voxel& voxel = element.voxels[index];
        const int layer = index / (elementSide * elementSide);
        const auto shade = static_cast<float>(
            mix(0.22, 1, smootherStep(0.1 + 1.0 * layer / VolumeElement::layers)));
        const bool isEmpty = voxel.density == 0;
        voxel = {std::min(voxel.density, 1.0F),
                 shade * (isEmpty ? 0.9F : voxel.tone / voxel.density),
                 isEmpty || norm(voxel.normal) == 0 ? Vector3{0, 0, 1} : unit(voxel.normal)};
    }
}

/// Bundles of withies pass in front of one stake and behind the next.
VolumeElement willowElement() {
    constexpr int courses = 10;
    const YarnSection bundle(3, 5, 0.3, 3);
    VolumeElement element;
    for (const double x : {0.25, 0.75}) {
        sweep(YarnSection(1, 30, 0.25, 0),
              {[x](double along) { return elementPoint(x, along, 0.5); }, 0.04, 0, 0.7}, element);
    }
    Random random(1);
    for (int course = 0; course < courses; ++course) {
        const double phase = random.between(0, fullTurn);
        const auto curve = [=](double along) {
            return elementPoint(
                along, (course + 0.5 + 0.13 * std::sin(fullTurn * along + phase)) / courses,
                0.5 + 0.27 * std::sin(fullTurn * (along + course / 2.0)));
        };
        sweep(bundle,
              {curve, random.between(0.046, 0.054), course % 3 == 0 ? -1 : 1,
               random.between(0.7, 1.15)},
              element);
    }
    finishElement(element);
    return element;
}

/// Rows of loops of a two-ply rope hang through one another, as in plain knitting.
VolumeElement coirElement() {
    constexpr int rows = 2;
    const YarnSection rope(2, 16, 0.13, 26);
    VolumeElement element;
    for (int row = 0; row < rows; ++row) {
        const auto curve = [=](double along) {
            const double angle = fullTurn * along;
            return elementPoint(along + 0.2 * std::sin(2 * angle),
                                (row + 0.5 + 0.8 * std::cos(angle)) / rows,
                                0.5 - 0.2 * std::cos(2 * angle));
        };
        sweep(rope, {curve, 0.075, 7}, element);
    }
    finishElement(element);
    return element;
}

} // namespace

TilingImage VolumeElement::sliceAt(int z) const {
    TilingImage slice{side};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const Voxel& voxel = at(x, y, z);
            slice.set(x, y,
                      {voxel.density, voxel.tone / 1.5, 0.5 + voxel.normal.x / 2,
                       0.5 + voxel.normal.y / 2});
        }
    }
    return slice;
}

const VolumeElement& volumeElementOf(Weave weave) {
    if (weave == Weave::Willow) {
        static const VolumeElement willow = willowElement();
        return willow;
    }
    static const VolumeElement coir = coirElement();
    return coir;
}

} // namespace thalweg
