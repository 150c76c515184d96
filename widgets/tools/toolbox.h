#pragma once

#include "tools/tool.h"

namespace thalweg {

using Tools = std::vector<std::unique_ptr<Tool>>;

// Each line names the function that a file of this folder defines, in the order of the toolbar.
// Select must be the first and Draw the second.
// clang-format off
#define THALWEG_TOOLS(EACH) \
    EACH(makeSelectTool) \
    EACH(makeDrawTool) \
    EACH(makeBankTool) \
    EACH(makeSizeTool) \
    EACH(makeChannelTool) \
    EACH(makeLakeTool) \
    EACH(makeIslandTool) \
    EACH(makeConfluenceTool) \
    EACH(makeStructureTool) \
    EACH(makeFlowTool) \
    EACH(makeMeasureTool) \
    EACH(makeTerrainTool) \
    EACH(makeErosionTool) \
    EACH(makeRockTool) \
    EACH(makeScatterTool) \
    EACH(makePebblesTool) \
    EACH(makeReedsTool) \
    EACH(makeWattleTool) \
    EACH(makeFoamTool) \
    EACH(makeSprayTool) \
    EACH(makeCombTool) \
    EACH(makeEddiesTool) \
    EACH(makeWaterfallTool) \
    EACH(makeRegionTool)
// clang-format on

#define THALWEG_DECLARE_TOOL(name) std::unique_ptr<Tool> name(Session& session, ToolHost& host);
THALWEG_TOOLS(THALWEG_DECLARE_TOOL)

inline Tools makeTools(Session& session, ToolHost& host) {
    Tools tools;
#define THALWEG_ADD_TOOL(name) tools.push_back(name(session, host));
    THALWEG_TOOLS(THALWEG_ADD_TOOL)
    return tools;
}

} // namespace thalweg
