#include "document/simulation_cache.h"

#include "base/error.h"
#include "base/text.h"
#include "document/json_file.h"

#include <QFileInfo>
#include <nlohmann/json.hpp>

namespace thalweg {
namespace {

/// CBOR, in Qt's wrapping of zlib. Floats are little-endian.
QByteArray packedRun(const SimulationCache& run) {
    const auto& [northWest, pixelSize, columns, rows] = run.window;
    Json json{{"inputs", run.inputs},
              {"length", run.length},
              {"window", {northWest.x, northWest.y, pixelSize, columns, rows}}};
    for (const auto& [name, map] : run.maps) {
        const auto* first = reinterpret_cast<const std::uint8_t*>(map.values.data());
        json["maps"][name] = {{"columns", map.columns},
                              {"floats", Json::binary({first, first + map.bytes()})}};
    }
    for (const std::string& frame : run.frames) {
        json["frames"].push_back(Json::binary({frame.begin(), frame.end()}));
    }
    const std::vector<std::uint8_t> bytes = Json::to_cbor(json);
    return qCompress(bytes.data(), std::ssize(bytes), 1);
}

SimulationCache unpackedRun(const QByteArray& packed) {
    const QByteArray bytes = packed.isEmpty() ? packed : qUncompress(packed);
    const Json json = Json::from_cbor(bytes.begin(), bytes.end());
    const Json& window = json.at("window");
    SimulationCache run{json.at("inputs"),
                        json.at("length"),
                        {{window.at(0), window.at(1)}, window.at(2), window.at(3), window.at(4)}};
    for (const auto& [name, map] : json.at("maps").items()) {
        const Json::binary_t& floats = map.at("floats").get_binary();
        const int columns = std::max(1, map.at("columns").get<int>());
        Raster& raster = run.maps[name] =
            Raster(columns, static_cast<int>(floats.size() / sizeof(float) / columns));
        std::copy_n(floats.data(), raster.bytes(),
                    reinterpret_cast<std::uint8_t*>(raster.values.data()));
    }
    if (json.contains("frames")) {
        for (const Json& frame : json["frames"]) {
            run.frames.emplace_back(frame.get_binary().begin(), frame.get_binary().end());
        }
    }
    return run;
}

} // namespace

std::shared_ptr<const SimulationCache> SimulationCache::sealed(SimulationCache run) {
    run.hash = hashOf(run.inputs, run.length, run.window, run.isLive);
    for (const auto& [name, map] : run.maps) {
        run.hash = hashOf(run.hash, name, map.values);
    }
    for (const std::string& frame : run.frames) {
        run.hash = hashOf(run.hash, frame);
    }
    return std::make_shared<SimulationCache>(std::move(run));
}

const Raster& SimulationCache::map(const std::string& name) const {
    const auto found = maps.find(name);
    if (found == maps.end() || found->second.columns != window.columns ||
        found->second.rows != window.rows) {
        throw Error("A kept run has no map of {}. Run its node again.", name);
    }
    return found->second;
}

std::size_t SimulationCache::bytes() const {
    std::size_t sum = 0;
    for (const auto& [name, map] : maps) {
        sum += map.bytes();
    }
    for (const std::string& frame : frames) {
        sum += frame.size();
    }
    return sum;
}

std::filesystem::path saveRun(const SimulationCache& run, const std::filesystem::path& folder) {
    std::filesystem::path file = folder / fmt::format("{:016x}.run", run.hash);
    if (!run.isLost() && loadRun(file)->isLost()) {
        writeTextFile(packedRun(run).toStdString(), file);
    }
    return file;
}

std::shared_ptr<const SimulationCache> loadRun(const std::filesystem::path& file) {
    const Key hash = QByteArray::fromStdString(toText(file.stem())).toULongLong(nullptr, 16);
    QFile stream(file);
    try {
        if (QFileInfo(stream).isFile() && stream.open(QIODevice::ReadOnly)) {
            if (auto run = SimulationCache::sealed(unpackedRun(stream.readAll()));
                run->hash == hash) {
                return run;
            }
        }
    } catch (const Json::exception&) {
        // Its node reports the loss, and can run again.
    }
    return std::make_shared<SimulationCache>(SimulationCache{.hash = hash});
}

} // namespace thalweg
