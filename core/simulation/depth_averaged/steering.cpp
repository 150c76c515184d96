#include "depth_averaged/steering.h"

#include "depth_averaged/chunk_math.h"
#include "geometry/polyline.h"

namespace thalweg {
namespace {

/// At full strength, a particle removes this fraction of its error in a step.
constexpr double greatestGain = 0.2;
/// With this radius, a particle damps an eddy of the `detail` size with a tenth of its pull.
constexpr double radiusPerDetail = 1.5;
/// A particle stands on every second square.
constexpr double squaresInRadius = 2 * ControlParticle::spacingsInRadius;
constexpr int smallestSquare = 2;
constexpr int largestSquare = 64;

int squareSideFor(const MacGrid& macGrid, const SteeringSettings& settings) {
    const double cells = radiusPerDetail * settings.detail / macGrid.window.pixelSize;
    return static_cast<int>(
        std::round(std::clamp<double>(cells / squaresInRadius, smallestSquare, largestSquare)));
}

Vector3 flat(Point point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

/// Adds a guide's control particles, with positions in columns and rows.
void addGuideParticles(const MacGrid& macGrid, const Guide& guide, double leastRadius, double gain,
                       std::vector<ControlParticle>& particles) {
    Polyline points;
    for (const Point point : guide.points) {
        points.push_back(macGrid.window.toPixels(point));
    }
    const MeasuredLine line(points);
    const double radius = std::max(guide.radius / macGrid.window.pixelSize, leastRadius);
    const double count = std::ceil(line.length() * ControlParticle::spacingsInRadius / radius);
    const Box bounds{{}, {1.0 * macGrid.window.columns, 1.0 * macGrid.window.rows}};
    std::vector<ControlParticle> own;
    // The particles form three strings, or only a thread down the guide's middle would be steered.
    constexpr std::array strings{-0.4, 0.0, 0.4};
    double speeds = 0;
    for (int step = 0; step <= count; ++step) {
        const double along = line.length() * step / count;
        const Point place = line.pointAt(along);
        if (bounds.contains(place) && macGrid.grid->interpolate(macGrid.distance, place) > 0) {
            speeds += std::hypot(macGrid.grid->interpolate(macGrid.given[0], place),
                                 macGrid.grid->interpolate(macGrid.given[1], place));
            const Point ahead = line.directionAt(along);
            for (const double aside : strings) {
                own.push_back({flat(place + leftOf(ahead) * (aside * radius)), flat(ahead),
                               static_cast<float>(radius), static_cast<float>(gain)});
            }
        }
    }
    for (ControlParticle particle : own) {
        const double speed =
            guide.speed > 0 ? guide.speed : speeds * strings.size() / std::ssize(own);
        particle.velocity = particle.velocity * static_cast<float>(speed);
        particles.push_back(particle);
    }
}

} // namespace

Steering::Steering(std::shared_ptr<const MacGrid> macGrid, const SteeringSettings& settings)
    : macGrid_(std::move(macGrid)),
      side_(squareSideFor(*macGrid_, settings)),
      squares_(macGrid_->grid->coarsened(side_)),
      volumes_{sumsOf(Field(macGrid_->distance.size(), 1), 0),
               sumsOf(Field(macGrid_->distance.size(), 1), 1)},
      keepsDetail_(settings.keepsDetail),
      control_(controlFor(settings)),
      towards_(macGrid_->faces()),
      damping_(towards_) {}

/// Sums the values over each square, weighted by the water on each face.
Field Steering::sumsOf(const Field& values, int axis) const {
    Field sums = squares_.field();
    for (const Chunk& chunk : macGrid_->grid->chunks()) {
        const ChunkValues parts = read(values, chunk.at) * read(macGrid_->opening[axis], chunk.at);
        int square = squares_.indexOf(chunk.column / side_, chunk.row / side_);
        int within = chunk.column % side_;
        for (const float part : parts) {
            sums[square] += part;
            square += ++within == side_ ? 1 : 0;
            within = within == side_ ? 0 : within;
        }
    }
    return sums;
}

std::vector<Vector3> Steering::meansOf(const Faces& velocity) const {
    Faces sums;
    parallelFor(2, {}, [&](int axis) { sums[axis] = sumsOf(velocity[axis], axis); });
    std::vector<Vector3> means(sums[0].size());
    for (std::size_t square = 0; square < means.size(); ++square) {
        for (const int axis : {0, 1}) {
            means[square][axis] = sums[axis][square] / std::max(volumes_[axis][square], 1e-9F);
        }
    }
    return means;
}

Control Steering::controlFor(const SteeringSettings& settings) const {
    std::vector<ControlParticle> guiding;
    for (const Guide& guide : settings.guides) {
        addGuideParticles(*macGrid_, guide, 2.0 * side_, greatestGain * settings.strength, guiding);
    }
    const auto radius = static_cast<float>(squaresInRadius * side_);
    const auto gain = static_cast<float>(greatestGain * std::pow(settings.strength, 3));
    // Squares that no particle is to act on are put out of reach.
    std::vector places(volumes_[0].size(), Vector3{0, 0, 1e6F});
    std::vector<ControlParticle> particles;
    squares_.forEachPlace([&](int index, int column, int row) {
        const Vector3 place = places[index] = flat(Point{column + 0.5, row + 0.5} * side_);
        const auto isNear = [&](const ControlParticle& guide) {
            // The water beside a guide must be free to make way.
            return norm(guide.position - place) < 2 * guide.radius + radius;
        };
        if (settings.followsGivenFlow && column % 2 == 0 && row % 2 == 0 &&
            volumes_[0][index] > 0 && std::ranges::none_of(guiding, isNear)) {
            particles.push_back({place, {}, radius, gain});
        }
    });
    const std::size_t following = particles.size();
    particles.insert(particles.end(), guiding.begin(), guiding.end());
    Control control(std::move(particles), places, volumes_[0]);
    control.setTargets(meansOf(macGrid_->given), following);
    return control;
}

void Steering::spreadOverFaces(const Field& ofSquares, int axis, Field& ofFaces) const {
    macGrid_->grid->forEachChunk([&](const Chunk& chunk) {
        // The position is measured from the middle of the first square, plus 1 to keep it positive.
        const Point start =
            (Point{1.0 * chunk.column, 1.0 * chunk.row} + MacGrid::offsetOf(axis)) / side_ +
            Point{0.5, 0.5};
        const int column = static_cast<int>(start.x) - 1;
        const int row = static_cast<int>(start.y) - 1;
        const auto down = static_cast<float>(start.y - row - 1);
        std::array<float, SparseGrid::chunkSize / smallestSquare + 2> between{};
        for (int step = 0; step < (SparseGrid::chunkSize - 1) / side_ + 3; ++step) {
            const float upper = ofSquares[squares_.indexOf(column + step, row)];
            const float lower = ofSquares[squares_.indexOf(column + step, row + 1)];
            between[step] = upper + down * (lower - upper);
        }
        const auto first = static_cast<float>(start.x - column - 1);
        const float stride = 1.0F / static_cast<float>(side_);
        for (int lane = 0; lane < SparseGrid::chunkSize; ++lane) {
            const float across = first + stride * static_cast<float>(lane);
            const int step = static_cast<int>(across);
            ofFaces[chunk.at + lane] = between[step] + (across - static_cast<float>(step)) *
                                                           (between[step + 1] - between[step]);
        }
    });
}

void Steering::update(const Faces& velocity) {
    const std::vector<Control::Pull> pulls = control_.pulls(meansOf(velocity), keepsDetail_);
    Field ofSquares(pulls.size());
    for (const int axis : {0, 1}) {
        std::ranges::transform(pulls, ofSquares.begin(),
                               [axis](const Control::Pull& pull) { return pull.towards[axis]; });
        spreadOverFaces(ofSquares, axis, towards_[axis]);
        if (!keepsDetail_) {
            std::ranges::transform(pulls, ofSquares.begin(), &Control::Pull::damping);
            spreadOverFaces(ofSquares, axis, damping_[axis]);
        }
    }
}

void Steering::apply(Faces& velocity) const {
    macGrid_->grid->forEachChunk([&](const Chunk& chunk) {
        for (const int axis : {0, 1}) {
            if (!keepsDetail_) {
                write(velocity[axis], chunk.at) *= 1 - read(damping_[axis], chunk.at);
            }
            write(velocity[axis], chunk.at) += read(towards_[axis], chunk.at);
        }
    });
}

} // namespace thalweg
