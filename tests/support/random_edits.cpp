#include "support/random_edits.h"

#include "document/edits.h"
#include "project/clipboard.h"
#include "project/obstacle_edits.h"
#include "project/paint_edits.h"
#include "project/river_edits.h"
#include "project/sculpt_edits.h"
#include "support/networks.h"

namespace thalweg {
namespace {

class Chooser {
public:
    Chooser(const RiverNetwork& network, std::mt19937& random)
        : network_(network),
          random_(random),
          reach_(*anyOf(network.reaches)),
          at_(anchorAt(reach_, between(0.1, 0.9) * anchorOf(reach_).length)) {}

    double between(double low, double high) {
        return mix(low, high, static_cast<double>(random_()) / std::mt19937::max());
    }
    template <typename Item>
    const Item& anyOf(const std::vector<Item>& items) {
        return items[random_() % items.size()];
    }
    Point shift(double metres) { return {between(-metres, metres), between(-metres, metres)}; }
    Point place() const { return at_.point; }

    Obstacle obstacle() {
        const auto kind = static_cast<SolidKind>(random_() % 3);
        return {.position = place() + shift(6),
                .heading = between(0, 180),
                .solid = typicalSolid(kind, between(0.5, 4), 1)};
    }

    HandEdit handEdit() {
        const std::vector<std::vector<HandEdit>> kinds{lineEdits(),     bankEdits(),  bankEdits(),
                                                       junctionEdits(), shoreEdits(), curveEdits()};
        return anyOf(anyOf(kinds));
    }

private:
    Anchor vertex() { return anchorNear(reach_, anyOf(reach_.points)); }

    std::vector<HandEdit> lineEdits() {
        const Point aside = leftOf(at_.heading) * anyOf(std::vector{-70.0, 70.0}) + shift(20);
        return {DrawReach{.points = {place() + aside, place()}, .to = at_},
                DrawReach{.points = {place(), place() + aside}, .from = at_},
                MovePoints{{vertex()}, shift(8), between(0, 60)},
                InsertPoint{at_},
                DeletePoints{{vertex()}},
                SplitReach{at_},
                ReverseReaches{{at_}},
                network_.reaches.size() > 15 ? HandEdit(DeleteReaches{{at_}}) : SplitReach{at_}};
    }

    std::vector<HandEdit> curveEdits() {
        const Point aside = leftOf(at_.heading) * 70;
        return {DrawReach{.points = {place() + aside, place() + aside / 2 + shift(15), place()},
                          .to = at_,
                          .isSmooth = true},
                SimplifyReaches{{at_}, between(1, 8)},
                SetTangent{.at = at_, .ahead = at_.heading * 15 + shift(5)},
                MoveParts{{at_}, {}, place(), shift(5), between(-5, 5)},
                LabelParts{.reaches = {at_}, .isHidden = between(0, 1) < 0.5}};
    }

    std::vector<HandEdit> bankEdits() {
        const BankOffsetKind bank =
            anyOf(std::vector{BankOffsetKind::LeftBank, BankOffsetKind::RightBank});
        return {AddBankOffsets{{{at_, bank, between(10, 60), between(-0.3, 0.6)}}},
                DescribeReaches{.reaches = {at_}, .width = between(4, 30)},
                DescribeReaches{.reaches = {at_}, .depth = between(0.3, 3)}, ResetBanks{{at_}}};
    }

    std::vector<HandEdit> junctionEdits() {
        const Anchor end = anchorAt(reach_, at_.length);
        const auto below = std::ranges::find(
            network_.reaches, end.point, [](const auto& reach) { return reach->points.front(); });
        const Anchor lower = below == network_.reaches.end() ? at_ : anchorOf(**below);
        return {SlideJunction{at_, lower, end.point + shift(20), 60}, JoinReaches{at_, lower},
                RoundCorner{end, between(0, 1) < 0.5, between(0, 3)}, DetachEnd{end, 40}};
    }

    std::vector<HandEdit> shoreEdits() {
        const Point shore =
            network_.areas.empty() ? place() : anyOf(anyOf(network_.areas)->polygon.front());
        return {DrawArea{circle(place() + shift(30), between(15, 40), 24), false},
                DrawArea{circle(place() + shift(8), between(2, 5), 12), true},
                DeleteShore{shore},
                DeleteShore{shore},
                DragShore{shore, shore + shift(8), 30},
                BrushShores{{shore, shore + shift(8)}, 20, between(0, 1) < 0.5}};
    }

    const RiverNetwork& network_;
    std::mt19937& random_;
    const Reach& reach_;
    Anchor at_;
};

} // namespace

Document randomlyEdited(Document document, std::mt19937& random) {
    const Document before = document;
    Chooser choose(riversOf(before).network(), random);
    switch (random() % 30) {
    case 0:
        return addPin(std::move(document),
                      {PinKind::Discharge, choose.place(), choose.between(1, 40)});
    case 1:
        return addPin(std::move(document),
                      {PinKind::Share, choose.place(), choose.between(0.1, 0.9)});
    case 2:
        return addPin(std::move(document),
                      {PinKind::Level, choose.place(), choose.between(104, 112)});
    case 3:
        return setPins(std::move(document), {});
    case 4:
        return setParameter(std::move(document), "rivers", "discharge_scale",
                            choose.between(0.5, 2));
    case 5:
        return setBypassed(std::move(document), "carve", !before.node("carve").isBypassed);
    case 6: {
        Evaluator evaluator;
        return sculptGround(std::move(document),
                            {SculptMode::Raise, choose.place() + choose.shift(50), 40, 2},
                            evaluator);
    }
    case 7:
    case 8:
        return addObstacles(std::move(document), {choose.obstacle()});
    case 9:
        return removeObstacles(std::move(document), [](const Obstacle& each) {
            return each.id % 3 != 0 || each.id > 9;
        });
    case 10:
        return paintFoam(std::move(document),
                         std::array{FoamDab{choose.place(), 4, choose.between(-1, 1)}});
    case 11:
        return editCombStrokes(std::move(document), [&](auto& strokes) {
            strokes = {{static_cast<CombMode>(random() % 6),
                        {choose.place(), choose.place() + choose.shift(15)},
                        choose.between(2, 8)}};
        });
    case 12:
        return withDuplicate(document,
                             {.reaches = {choose.anyOf(riversOf(before).network().reaches)->id}})
            .document;
    default:
        return editRivers(std::move(document), choose.handEdit());
    }
}

} // namespace thalweg
