#pragma once

#include "bake/exporter.h"

namespace thalweg {

/// The names of things that a texture's channel can hold, as the export node lists them.
using Channels = std::vector<std::string>;
/// The values that an empty and a full channel of a PNG stand for.
using Range = std::array<double, 2>;

/// Throws a `UsageError` unless the text names one to four channels.
Channels parseChannels(const std::string& text);

/// Computes channels from a job's maps. It is safe to use from several threads.
class ChannelReader {
public:
    explicit ChannelReader(const ExportJob& job);

    /// Returns the channels in physical units.
    std::vector<Raster> read(const Channels& channels, const ExportArea& area) const;
    Key keyOf(const Channels& channels, const ExportArea& area) const;

private:
    std::vector<std::string> mapsFor(const Channels& channels) const;

    const ExportJob& job_;
    int bleed_;
    float dryLevel_;
};

/// The range of speeds is the job's `maxSpeed` times `headroom`.
Range rangeOf(ExportJob& job, const std::string& channel, double pixelSize, double headroom = 1);
/// The user's range of heights, or else one with round ends that holds the one given.
Range heightRangeOf(const ExportJob& job, Range heights);

/// Scales channels from physical units to the range 0 to 1. Water that is too fast is slowed as a
/// whole, since clipping each channel would turn it. Returns whether any value was out of range.
bool normalise(const Channels& channels, const std::vector<Range>& ranges,
               std::vector<Raster>& rasters);

} // namespace thalweg
