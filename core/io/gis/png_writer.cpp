// A river's tile is mostly land, where every row is like the last. libpng tries five filters on
// each byte of it, which took longer than solving the flow.

#include "gis/png_writer.h"

#include "base/error.h"
#include "base/text.h"

#include <libdeflate.h>

#include <cstring>
#include <fstream>
#include <memory>

namespace thalweg {
namespace {

using PngBytes = std::vector<std::uint8_t>;

constexpr int deflateLevel = 2;
constexpr std::uint8_t paethFilter = 4;
/// Rows are compared in runs of this many pixels.
constexpr int pngRunPixels = 16;

bool isAsAbove(std::span<const Raster> channels, int column, int row, int count) {
    return row > 0 && std::ranges::all_of(channels, [&](const Raster& channel) {
               return std::memcmp(&channel.at(column, row), &channel.at(column, row - 1),
                                  count * sizeof(float)) == 0;
           });
}

void quantise(std::span<const Raster> channels, int bits, int column, int row, int count,
              std::uint8_t* bytes) {
    const double top = (1 << bits) - 1;
    for (int pixel = column; pixel < column + count; ++pixel) {
        for (const Raster& channel : channels) {
            const float value = channel.at(pixel, row);
            const double level = (value > 0 ? std::min(value, 1.0F) : 0) * top;
            const int rounded = (static_cast<int>(2 * level) + 1) / 2;
            if (bits == 16) {
                *bytes++ = static_cast<std::uint8_t>(rounded >> 8);
            }
            *bytes++ = static_cast<std::uint8_t>(rounded);
        }
    }
}

int paethPrediction(int left, int above, int corner) {
    const int toLeft = std::abs(above - corner);
    const int toAbove = std::abs(left - corner);
    const int toCorner = std::abs(left + above - 2 * corner);
    const int other = toAbove <= toCorner ? above : corner;
    return toLeft <= std::min(toAbove, toCorner) ? left : other;
}

PngBytes filteredRows(std::span<const Raster> channels, int bits) {
    const int columns = channels.front().columns;
    const std::ptrdiff_t stride = std::ssize(channels) * bits / 8;
    const std::ptrdiff_t rowBytes = stride * columns;
    PngBytes filtered((rowBytes + 1) * channels.front().rows);
    // Both rows begin with a pixel of zeros, which is what the filter sees beyond the edge.
    PngBytes above(stride + rowBytes);
    PngBytes own = above;
    for (int row = 0; row < channels.front().rows; ++row) {
        std::uint8_t* line = &filtered[row * (rowBytes + 1)];
        *line++ = paethFilter;
        bool followsChange = false;
        for (int column = 0; column < columns; column += pngRunPixels) {
            const int count = std::min(pngRunPixels, columns - column);
            const bool isChanged = !isAsAbove(channels, column, row, count);
            if (isChanged) {
                quantise(channels, bits, column, row, count, &own[(column + 1) * stride]);
            }
            // Where a pixel and the one before it are as above, the prediction is exact.
            const int end = column + (isChanged ? count : static_cast<int>(followsChange));
            for (std::ptrdiff_t byte = column * stride; byte < end * stride; ++byte) {
                line[byte] = static_cast<std::uint8_t>(
                    own[byte + stride] -
                    paethPrediction(own[byte], above[byte + stride], above[byte]));
            }
            followsChange = isChanged;
        }
        above = own;
    }
    return filtered;
}

std::string deflated(const PngBytes& bytes) {
    thread_local const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)>
        compressor(libdeflate_alloc_compressor(deflateLevel), libdeflate_free_compressor);
    const std::size_t most = libdeflate_zlib_compress_bound(compressor.get(), bytes.size());
    // It is left uninitialised, as little of it will be written.
    const std::unique_ptr<char, decltype(&std::free)> room(static_cast<char*>(std::malloc(most)),
                                                           std::free);
    if (!compressor || !room) {
        throw std::bad_alloc();
    }
    return {room.get(), libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(),
                                                 room.get(), most)};
}

std::string bigEndian(std::size_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16),
            static_cast<char>(number >> 8), static_cast<char>(number)};
}

void appendChunk(std::string& file, std::string_view type, std::string_view contents) {
    file += bigEndian(contents.size());
    const std::size_t start = file.size();
    file.append(type).append(contents);
    file += bigEndian(libdeflate_crc32(0, &file[start], file.size() - start));
}

} // namespace

std::string encodePng(std::span<const Raster> channels, int bits) {
    // These are grey, grey with alpha, colour, and colour with alpha.
    constexpr std::array<char, 4> colourTypes{0, 4, 2, 6};
    constexpr std::size_t mostChunkBytes = 1 << 22;
    std::string file = "\x89PNG\r\n\x1a\n";
    appendChunk(
        file, "IHDR",
        bigEndian(channels.front().columns) + bigEndian(channels.front().rows) +
            std::string{static_cast<char>(bits), colourTypes.at(channels.size() - 1), 0, 0, 0});
    const std::string pixels = deflated(filteredRows(channels, bits));
    for (std::size_t start = 0; start < pixels.size(); start += mostChunkBytes) {
        appendChunk(file, "IDAT", std::string_view(pixels).substr(start, mostChunkBytes));
    }
    appendChunk(file, "IEND", "");
    return file;
}

void writePng(const std::filesystem::path& path, std::span<const Raster> channels, int bits) {
    std::ofstream file(path, std::ios::binary);
    file << encodePng(channels, bits);
    file.close();
    if (!file) {
        throw Error(
            "{}: cannot be written. Check that the disk has room and the folder is writable.",
            toText(path.filename()));
    }
}

} // namespace thalweg
