#pragma once

// The interface between Thalweg and an export preset; see docs/plugins.md. Lengths are metres, with
// x east and y north in the project's CRS. Raise the number of its id whenever a part changes.

#include "bake/job_effects.h"
#include "bake/job_maps.h"
#include "bake/job_output.h"

#include <QtPlugin>

namespace thalweg {

/// All that the host offers a preset. A function that needs only one part can take that alone.
class ExportJob : public JobLayout,
                  public JobMaps,
                  public JobGeometry,
                  public JobEffects,
                  public JobOutput {};

class Exporter {
public:
    virtual ~Exporter() = default;

    /// Throws to abandon the export.
    virtual void write(ExportJob& job) const = 0;
    /// It must be quick. Without it, a preset is taken to write one flow map.
    virtual ExportPlan plan(const ExportJob& /*job*/) const { return {.textureBytes = 6}; }
    /// Whatever the export node's layout.
    virtual bool needsSingleTexture() const { return false; }
    /// Whether it writes only its shard's share of the tiles, and all else in only one shard. A
    /// merge
    /// joins the manifests, with every list called "tiles". Of files with one name, it joins sparse
    /// GeoTIFFs, and 8-bit PNGs that are black outside each shard's part.
    virtual bool canSplit() const { return false; }
    /// Whether it is quicker when the job `isDraft`.
    virtual bool hasDrafts() const { return false; }
};

} // namespace thalweg

#define THALWEG_EXPORTER_IID "thalweg.Exporter/2"
Q_DECLARE_INTERFACE(thalweg::Exporter, THALWEG_EXPORTER_IID)
