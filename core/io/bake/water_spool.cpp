#include "bake/water_spool.h"

#include "base/text.h"

#include <QStorageInfo>
#include <span>

namespace thalweg {
namespace {

constexpr std::uintmax_t mostSpooledBytes = 4'000'000'000;

struct WetPixel {
    std::uint32_t index = 0;
    float east = 0;
    float north = 0;
    float depth = 0;
};

std::vector<WetPixel> wetPixelsOf(const FlowRasters& block) {
    std::vector<WetPixel> pixels;
    for (std::uint32_t index = 0; index < block.depth.values.size(); ++index) {
        if (block.depth.values[index] > 0) {
            pixels.push_back({index, block.east.values[index], block.north.values[index],
                              block.depth.values[index]});
        }
    }
    return pixels;
}

} // namespace

WaterSpool::WaterSpool(const std::filesystem::path& folder)
    : file_(QString::fromStdString(toText(folder / "water-XXXXXX"))) {
    if (file_.open()) {
        budgetBytes_ =
            std::min<qint64>(QStorageInfo(QDir(folder)).bytesAvailable() / 10, mostSpooledBytes);
    }
}

void WaterSpool::add(Key key, const FlowRasters& block) {
    const std::vector<WetPixel> pixels = wetPixelsOf(block);
    const auto bytes = static_cast<qint64>(std::span(pixels).size_bytes());
    const std::scoped_lock lock(mutex_);
    if (usedBytes_ + bytes < budgetBytes_ && file_.seek(usedBytes_) &&
        file_.write(reinterpret_cast<const char*>(pixels.data()), bytes) == bytes &&
        file_.flush()) {
        places_[key] = {usedBytes_, pixels.size()};
        usedBytes_ += bytes;
    }
}

bool WaterSpool::draw(Key key, FlowRasters& block) const {
    const std::scoped_lock lock(mutex_);
    const auto found = places_.find(key);
    if (found == places_.end()) {
        return false;
    }
    std::vector<WetPixel> pixels(found->second.pixelCount);
    const auto bytes = static_cast<qint64>(std::span(pixels).size_bytes());
    if (!file_.seek(found->second.offset) ||
        file_.read(reinterpret_cast<char*>(pixels.data()), bytes) != bytes) {
        return false;
    }
    for (const WetPixel& pixel : pixels) {
        block.east.values[pixel.index] = pixel.east;
        block.north.values[pixel.index] = pixel.north;
        block.depth.values[pixel.index] = pixel.depth;
    }
    return true;
}

} // namespace thalweg
