#pragma once

// Rivers on generated terrain. Places are metres from `utmOffset`.

#include "base/height_at.h"
#include "fields/flow_tiles.h"
#include "support/evaluated.h"
#include "support/files.h"

namespace thalweg {

/// A valley that falls eastwards from 100 m, with its floor along y = 0.
HeightAt valleyFalling(double slope);

/// The valley, with a cone 4 m deep and 40 m in radius sunk into a terrace at 110 m beside it.
double valleyWithCrater(Point place);

/// A river that runs east along y = 0, from x = 10 to 590.
Reach valleyRiver(double discharge = 6, double width = 14);

/// Writes a DEM of 600 by 300 m round that river, and returns its path.
ScratchPath writeValleyDem(const Scratch& scratch, const HeightAt& heightAt);

/// Some rivers on such a DEM, whose channels are plain unless the settings say otherwise.
/// `settings` are as `--set` takes them.
Document valleyProject(const Scratch& scratch, const HeightAt& heightAt,
                       const std::vector<Reach>& reaches = {valleyRiver()},
                       const std::vector<std::string>& settings = {});

/// Makes the edits of a script, in which each "at", "from" and "to" is measured from `utmOffset`.
Document withScript(const Document& document, const std::string& script);

/// A project's water, to be read as a surveyor would.
class Gauged : public Evaluated {
public:
    using Evaluated::Evaluated;

    double levelAt(Point place) const;
    double depthAt(Point place) const;
    double speedAt(Point place) const { return norm(velocityAt(utmOffset + place)); }
    double groundAt(Point place) const;
    /// These are of the line across the valley at an x.
    double wetWidthAt(double x) const;
    double meanDepthAt(double x) const;
    double dischargeAt(double x) const;

private:
    FlowPixels pixelsAcross(double x) const;
};

} // namespace thalweg
