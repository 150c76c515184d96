// A river's sound is that of its bubbles. The loops follow van den Doel, "Physically based models
// for liquid sounds" (2005).

#include "writers/sound_files.h"

#include <QDataStream>
#include <QIODevice>
#include <numbers>
#include <numeric>
#include <random>

namespace thalweg {
namespace {

constexpr int samplesInSecond = 22'050;
constexpr int loopSamples = 5 * samplesInSecond;

/// Returns bubbles of radii from 0.4 mm up, of which the smaller are the more common.
std::vector<double> bubbleLoop(int bubblesInSecond, double greatestRadius) {
    constexpr double leastRadius = 0.0004;
    constexpr double minnaertMetresASecond = 3.26;
    std::mt19937 random(bubblesInSecond);
    const auto chance = [&] {
        return static_cast<double>(random()) / std::mt19937::max();
    };
    std::vector<double> loop(loopSamples);
    for (int bubble = 0; bubble < bubblesInSecond * loopSamples / samplesInSecond; ++bubble) {
        const double radius =
            leastRadius * std::pow(greatestRadius / leastRadius, std::pow(chance(), 1.5));
        const double hertz = minnaertMetresASecond / radius;
        const double damping = 0.043 * hertz + 0.0014 * std::pow(hertz, 1.5);
        const double amplitude = std::sqrt(radius) * std::pow(chance(), 3);
        const std::size_t start = random() % loopSamples;
        for (int sample = 0; sample < 5 * samplesInSecond / damping; ++sample) {
            const double seconds = static_cast<double>(sample) / samplesInSecond;
            // Its pitch rises as it nears the surface.
            const double turns = hertz * seconds * (1 + 0.05 * damping * seconds);
            loop[(start + sample) % loopSamples] +=
                amplitude * std::exp(-damping * seconds) * std::sin(2 * std::numbers::pi * turns);
        }
    }
    return loop;
}

/// Returns a WAV file that is marked as a loop. Every one has the same mean power.
QByteArray wavOf(const std::vector<double>& loop) {
    constexpr double rootMeanSquare = 3000;
    const double gain =
        rootMeanSquare /
        std::sqrt(std::inner_product(loop.begin(), loop.end(), loop.begin(), 0.0) / loopSamples);
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream.setByteOrder(QDataStream::LittleEndian);
    const auto addChunk = [&](QByteArrayView name, std::initializer_list<qint32> words) {
        stream.writeRawData(name.data(), static_cast<int>(name.size()));
        std::ranges::for_each(words, [&](qint32 word) { stream << word; });
    };
    addChunk("RIFF", {104 + 2 * loopSamples});
    // These say that it has one channel of 16-bit integers.
    addChunk("WAVEfmt ", {16, 0x1'0001, samplesInSecond, 2 * samplesInSecond, 0x10'0002});
    addChunk("data", {2 * loopSamples});
    for (const double sample : loop) {
        stream << static_cast<qint16>(std::clamp(gain * sample, -32767.0, 32767.0));
    }
    addChunk("smpl", {60, 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, 0, loopSamples - 1, 0, 0});
    return bytes;
}

/// A stretch of river that sounds from one point. Its sums are weighted by its watts.
struct SoundingStretch {
    /// Adds the power that the water loses between two sections, as far as its surface is broken.
    void add(const ExportReach& reach, std::size_t index) {
        constexpr double gravity = 9.81;
        constexpr double manningsN = 0.035;
        const ExportSection& upper = reach.sections[index - 1];
        const ExportSection& own = reach.sections[index];
        const double run = distance(reach.points[index - 1], reach.points[index]);
        const double friction =
            run * std::pow(manningsN * own.speed, 2) / std::pow(own.depth, 4.0 / 3);
        const double drop = std::max(upper.level - own.level, friction);
        const double broken =
            own.speed * own.speed / (gravity * own.depth) + 5 * drop / std::max(run, 0.1);
        const double more =
            1000 * gravity * own.speed * own.width * own.depth * drop * std::min(broken, 1.0);
        watts += own.isInLake ? 0 : more;
        centre += reach.points[index] * (own.isInLake ? 0 : more);
        level += own.isInLake ? 0 : own.level * more;
        metres += run;
        area += run * own.width;
    }

    double watts = 0;
    Point centre;
    double level = 0;
    double metres = 0;
    double area = 0;
};

Json emitterOf(const SoundingStretch& stretch, const Origin& origin) {
    // This fraction of the power is heard. It gives levels that are plausible, but not measured.
    constexpr double efficiency = 1e-7;
    constexpr double referenceWatts = 1e-12;
    const auto [x, y, z] =
        origin.toScene(stretch.centre / stretch.watts, stretch.level / stretch.watts);
    Json row;
    for (const double value : std::array<double, 5>{
             x, y, z, 10 * std::log10(efficiency * stretch.watts / referenceWatts),
             std::clamp(std::log10(stretch.watts / stretch.area / 3) / 2, 0.0, 1.0)}) {
        row.push_back(std::round(100 * value) / 100);
    }
    return row;
}

} // namespace

void writeSounds(ExportJob& job, const Origin& origin) {
    constexpr double shortestMetres = 20;
    constexpr double audibleWatts = 1;
    const Box region = regionOf(job);
    Json emitters = Json::array();
    for (const ExportReach& reach : job.reaches()) {
        SoundingStretch stretch;
        for (std::size_t index = 1; !reach.culvert && index < reach.points.size(); ++index) {
            stretch.add(reach, index);
            if (stretch.metres > std::max(shortestMetres, reach.width) ||
                index + 1 == reach.points.size()) {
                if (stretch.watts > audibleWatts && region.contains(reach.points[index])) {
                    emitters.push_back(emitterOf(stretch, origin));
                }
                stretch = {};
            }
        }
    }
    writeJson(job, "sounds.json",
              {{"columns", {"x", "y", "z", "decibels", "rush"}}, {"emitters", emitters}});
    for (const auto& [name, bubbles, radius] :
         {std::tuple("babble.wav", 350, 0.008), {"rush.wav", 4000, 0.018}}) {
        if (const Key key = hashOf(bubbles, radius); !job.keep(name, key)) {
            writeBytes(job, name, wavOf(bubbleLoop(bubbles, radius)), key);
        }
    }
    job.manifest()["sounds"] = {
        {"emitters", "sounds.json"}, {"babble", "babble.wav"}, {"rush", "rush.wav"}};
}

} // namespace thalweg
