#include "channel/boulders.h"

#include "banks/station_style.h"
#include "base/angles.h"
#include "base/pixel_grid.h"
#include "base/random.h"
#include "bed/bed_locator.h"
#include "level/bank_forms.h"
#include "network/hydraulic_geometry.h"

namespace thalweg {
namespace {

constexpr double leastBoulderMetres = 0.09;
constexpr int rockinessNoise = 8;

/// How many rocks a channel gathers, from 0 in a lowland river to 1 in a torrent.
double rockinessOf(const ChannelForm& form) {
    constexpr std::array slopes{0.003, 0.07};
    if (form.slope <= slopes[0] && form.type == ChannelType::Automatic) {
        return 0;
    }
    const double bySlope =
        form.slope > 0 ? std::log(form.slope / slopes[0]) / std::log(slopes[1] / slopes[0]) : 0;
    double least = form.type == ChannelType::PlaneBed ? 0.5 : 0;
    least = form.type == ChannelType::StepPool || form.type == ChannelType::Cascade ? 0.85 : least;
    return std::min<double>(form.naturalness, 1.5) * std::pow(std::clamp(bySlope, least, 1.0), 2);
}

/// The radius of the largest stones that a channel's floods leave in place.
double keystoneOf(const Station& station) {
    const double critical = criticalDepth(station.discharge / station.span());
    const double steepness = std::sqrt(std::clamp<double>(station.form.slope / 0.05, 0.1, 2.5));
    return std::min(0.14 * station.form.scale,
                    (0.2 + 0.02 * std::min<double>(station.form.scale, 20) + 0.7 * critical) *
                            steepness +
                        0.06);
}

class RockGatherer {
public:
    RockGatherer(const BankLayout& layout, const Cell& cell, const Outline& outline, const Bed& bed)
        : cell_(cell),
          bed_(bed),
          locator_(bed),
          edges_(edgesOf(outline.polygonRings())),
          former_(layout, cell, outline),
          frame_(layout, cell),
          amount_(layout.settings.design->settings().rocks) {}

    void addAlong(const ChannelPlace& start) {
        const Station& station = start.from();
        Random random(
            hashOf("rocks", station.centre - station.leftward * station.shift, station.form.seed));
        const double rockiness = amount_ * rockinessOf(station.form);
        if (station.isStructureRow || station.span() > 3 * station.width) {
            return;
        }
        const double size = keystoneOf(station);
        const double length = start.to().along - station.along;
        if (rockiness > 0) {
            const double patchiness =
                std::exp(0.7 * channelNoise(station.centre, 2.5 * station.form.scale,
                                            noisesPerSeed * station.form.seed + rockinessNoise) -
                         station.form.pool);
            const double clusters = std::min(
                0.085 * rockiness * patchiness * length * station.span() / (size * size), 60.0);
            for (int count = static_cast<int>(clusters + random.fraction()); count > 0; --count) {
                // The current clears the middle more often than the margins.
                const double across =
                    std::copysign(1.15 * std::pow(random.fraction(), 0.7), random.between(-1, 1));
                addCluster({start.course, start.interval, random.fraction(), across},
                           size * std::exp(random.between(-0.9, 0.25)), random);
            }
            if (start.step() == nullptr &&
                random.fraction() < 0.35 * std::sqrt(rockiness) * length / station.span()) {
                addRib(start, 0.6 * size, random);
            }
        }
        if (const Step* step = start.step(); step != nullptr && amount_ > 0) {
            addLip(start, *step);
        }
        addBankRocks(start, std::max(size, 0.35), random);
    }

    /// Clusters lie on a lattice, so that the dabs of a stroke agree on them.
    void addBrushed(std::size_t number) {
        const ChannelDab& dab = cell_.dabs[number];
        std::erase_if(found.all, [&](const Boulder& rock) {
            return distance(rock.position, dab.position) < dab.radius;
        });
        const PixelGrid plots{{}, 3.4 * dab.amount};
        for (const GridIndex plot :
             dab.amount > 0 ? plots.cover(dab.bounds().intersection(cell_.bounds)).tiles(1)
                            : std::vector<GridIndex>()) {
            Random random(hashOf("brushed rocks", plot, dab.amount));
            const Point place = plots.window(tileRect(plot, 1)).bounds().low +
                                Point{random.fraction(), random.fraction()} * plots.pixelSize;
            const double chance =
                0.55 + 0.4 * channelNoise(place, 3 * plots.pixelSize, rockinessNoise);
            if (distance(place, dab.position) < dab.radius && random.fraction() < chance &&
                edges_.encloses(place)) {
                addPile(place,
                        frame_.empty() ? directionAt(random.between(0, fullTurn))
                                       : frame_.placeOf(place).downstream(),
                        dab.amount * std::exp(random.between(-0.8, 0.2)), random);
            }
        }
    }

    Boulders found;

private:
    void addCluster(const ChannelPlace& place, double radius, Random& random) {
        addPile(place.position(), place.downstream(), radius, random);
    }

    /// Stones lean against the upstream side of a keystone, and smaller ones settle in its wake.
    void addPile(Point place, Point downstream, double radius, Random& random) {
        add(place, radius, random);
        for (int count = static_cast<int>(random.between(1, 6)); count > 0; --count) {
            const bool isInWake = random.fraction() < 0.35;
            const double own =
                radius * (isInWake ? random.between(0.2, 0.4) : random.between(0.3, 0.7));
            const Point way = turnedTo(isInWake ? downstream : -downstream,
                                       directionAt(random.between(-1, 1) * (isInWake ? 0.5 : 1.7)));
            add(place + way * ((radius + own) * random.between(0.75, isInWake ? 2 : 1.2)), own,
                random);
        }
    }

    /// A rib is a line of like stones across part of the current.
    void addRib(ChannelPlace place, double radius, Random& random) {
        const double end = random.between(0.1, 1);
        const double skew = random.between(-0.3, 0.3) * place.span();
        place.fraction = random.fraction();
        for (place.across = random.between(-1, -0.1); place.across < end;
             place.across += std::max(3.6 * radius / place.span(), 0.03)) {
            add(place.position() +
                    place.downstream() * (skew * place.across + random.between(-0.5, 0.5) * radius),
                radius * random.between(0.7, 1.3), random);
        }
    }

    /// A step is a jam of boulders. The largest anchor it at the banks, and the tongue runs over a
    /// gap.
    void addLip(const ChannelPlace& start, const Step& step) {
        const Station& top = start.course->stations[step.first];
        Random random(hashOf("lip", step.lips));
        const double size = std::clamp(0.6 * keystoneOf(top) + 0.55 * step.height,
                                       0.04 * top.span(), 0.15 * top.span());
        for (double across = -1.1; across < 1.15;) {
            const double tongue = step.tongueAt(across);
            const double radius =
                size * std::exp(random.between(-0.45, 0.3)) * (std::abs(across) > 0.8 ? 1.35 : 1);
            const double along =
                step.lipAt(std::clamp(across, -1.0, 1.0)) + step.sheet * random.between(0.1, 0.6);
            const double emergence =
                radius * (0.7 * (1 - 1.7 * tongue) + random.between(-0.25, 0.25));
            const ChannelPlace place = placeBelow(*start.course, step.first, along, across);
            // A float drops the last bits, in which systems differ.
            Random own(hashOf(step.lips, static_cast<float>(across)));
            if (place.interval == start.interval && tongue < 0.8) {
                add(place.position(), radius, own, emergence);
            }
            across += random.between(1.4, 2.1) * radius * 2 / top.span();
        }
    }

    void addBankRocks(const ChannelPlace& start, double size, Random& random) {
        const double length = start.to().along - start.from().along;
        for (const double side : {-1.0, 1.0}) {
            ChannelPlace place{start.course, start.interval, 0.5, side};
            const double count = amount_ * former_.rockAt(place.position()) * 0.5 * length / size;
            for (int left = static_cast<int>(std::min(count, 40.0) + random.fraction()); left > 0;
                 --left) {
                place.fraction = random.fraction();
                const double radius = size * std::exp(random.between(-0.8, 0.45));
                add(place.position() +
                        leftOf(place.downstream()) * (side * radius * random.between(-0.6, 0.9)),
                    radius, random);
            }
        }
    }

    /// It lies half buried in the bed, unless `top` says how high it stands.
    void add(Point place, double radius, Random& random, std::optional<double> top = {}) {
        const auto wet = edges_.encloses(place) ? locator_.find(place) : std::nullopt;
        const double depth = wet ? bed_.depthAt(wet->triangle, wet->at) : 0;
        const double thickness = radius * random.between(0.55, 0.85);
        // Whatever stands out of the water is widest at the waterline, or it would seem to float.
        const double height =
            std::min(top.value_or(thickness * random.between(1.1, 1.7) - depth), 1.1 * thickness);
        const Boulder rock{.position = place,
                           .axis = directionAt(random.between(0, fullTurn)),
                           .radius = static_cast<float>(radius),
                           .slimness = static_cast<float>(random.between(0.68, 0.95)),
                           .thickness = static_cast<float>(
                               std::max(thickness, std::min(0.6 * (height + depth), 1.2 * radius))),
                           .top = static_cast<float>(wet ? height : 0.75 * height),
                           .depth = static_cast<float>(depth),
                           .offshore =
                               static_cast<float>(edges_.nearest(place).distance * (wet ? 1 : -1))};
        if (radius >= leastBoulderMetres) {
            found.all.push_back(rock);
        }
    }

    const Cell& cell_;
    const Bed& bed_;
    BedLocator locator_;
    SegmentIndex edges_;
    BankFormer former_;
    ChannelFrame frame_;
    double amount_;
};

} // namespace

Boulders bouldersOf(const BankLayout& layout, const Cell& cell, const Outline& outline,
                    const Bed& bed) {
    if (outline.rings.empty()) {
        return {};
    }
    RockGatherer gatherer(layout, cell, outline, bed);
    for (const Span& span : cell.spans) {
        for (int interval = span.first; interval < span.last; ++interval) {
            gatherer.addAlong({&layout.courses[span.course], interval});
        }
    }
    for (std::size_t number = 0; number < cell.dabs.size(); ++number) {
        if (cell.dabs[number].kind == DabKind::Rocks) {
            gatherer.addBrushed(number);
        }
    }
    return std::move(gatherer.found);
}

bool mayHaveBoulders(const BankLayout& layout, const Cell& cell) {
    const auto isRocky = [](const Station& station) {
        return rockinessOf(station.form) > 0 || station.form.bank == BankType::Rock;
    };
    return cell.isNatural &&
           (!cell.dabs.empty() || std::ranges::any_of(cell.spans, [&](const Span& span) {
               return std::ranges::any_of(layout.stations(span), isRocky);
           }));
}

} // namespace thalweg
