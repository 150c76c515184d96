#include "base/random.h"
#include "project/paint_edits.h"
#include "support/qt_text.h"
#include "tools/brush_stroke.h"
#include "tools/toolbox.h"

namespace thalweg {
namespace {

ToolInfo channelInfo() {
    return {"Channel",
            "Y",
            "Brush along a river to add a pool, a riffle or a bar, or to change its style. The "
            "mode chooses which. Hold Ctrl to erase earlier strokes.",
            {{.name = "mode",
              .defaultValue = "pool",
              .help = "The mode chooses what the brush paints. A bar can lie against a bank or in "
                      "midstream, and \"another\" gives the stretch a new random layout each time.",
              .choices = {dabKindNames.begin(), dabKindNames.end() - 1}},
             radiusOption(
                 "This is the radius of the brush. It always affects at least one river width."),
             {"strength", 1.0, "", 0.1, 1.5,
              "Higher values make a painted pool, riffle or bar more pronounced."},
             {"naturalness", 0.0, "", 0, greatestNaturalness,
              "The naturalness mode paints this value. At 0 the channel is plain, and at 1 it is "
              "natural."},
             {.name = "type",
              .defaultValue = "step-pool",
              .help = "The type mode paints this kind of channel.",
              .choices = {channelTypeNames.begin(), channelTypeNames.end()},
              .label = "Channel type"},
             {.name = "bank",
              .defaultValue = "beach",
              .help = "The bank mode paints this kind of bank.",
              .choices = {bankTypeNames.begin() + 1, bankTypeNames.end()},
              .label = "Bank type"}}};
}

class ChannelTool : public Tool {
public:
    ChannelTool(Session& session, ToolHost& host)
        : Tool(session, host, channelInfo(), &channelNode()) {}

    void mark(const std::optional<Pointer>& pointer, Marks& marks) const override {
        for (const ChannelDab& dab : channelDabsOf(session().document())) {
            if (dab.kind == kind() && host().nearView().touches(dab.bounds())) {
                marks.addCircle(dab.position, dab.radius, Ink::Faint);
            }
        }
        if (pointer) {
            marks.addCircle(pointer->map, radiusAt(*pointer),
                            pointer->holdsControl() ? Ink::Refused : Ink::Plain);
        }
    }

    void click(const Pointer& pointer) override {
        brushClick(session(), titleAt(pointer), pointer.map, dabFor(pointer));
    }

    std::optional<Gesture> grab(const Pointer& start) override {
        return brushStroke(session(), titleAt(start), start.map, radiusAt(start),
                           radiusAt(start) / 2, dabFor(start));
    }

private:
    DabKind kind() const { return dabKindNamed(text("mode")); }

    double radiusAt(const Pointer& pointer) const {
        return std::clamp(radius(pointer), channelDabRadii[0], channelDabRadii[1]);
    }

    QString titleAt(const Pointer& pointer) const {
        if (pointer.holdsControl()) {
            return "Erase channel forms";
        }
        return kind() == DabKind::Another ? QString("Seed stretch anew")
                                          : "Brush " + toQt(text("mode"));
    }

    double amount() const {
        switch (kind()) {
        case DabKind::Another:
            return std::floor(Random(hashOf(channelDabsOf(session().document())))
                                  .between(1, greatestChannelSeed));
        case DabKind::Naturalness:
            return number("naturalness");
        case DabKind::Type:
            return static_cast<double>(channelTypeNamed(text("type")));
        case DabKind::Bank:
            return static_cast<double>(bankTypeNamed(text("bank")));
        default:
            return number("strength");
        }
    }

    Dab dabFor(const Pointer& pointer) const {
        return [erases = pointer.holdsControl(),
                dab = ChannelDab{{}, radiusAt(pointer), amount(), kind()}](Document document,
                                                                           Point place) {
            return erases ? eraseChannelDabs(std::move(document), place, dab.radius)
                          : paintChannel(std::move(document),
                                         {place, dab.radius, dab.amount, dab.kind});
        };
    }
};

} // namespace

std::unique_ptr<Tool> makeChannelTool(Session& session, ToolHost& host) {
    return std::make_unique<ChannelTool>(session, host);
}

} // namespace thalweg
