#include "banks/clearance.h"

#include "base/easing.h"
#include "base/parallel.h"

namespace thalweg {
namespace {

/// Centre lines closer than this fraction of their widths are taken to meet.
constexpr double meetingFraction = 0.03;
/// A mouth is at most this many widths long; water that runs alongside for longer is a neighbour.
constexpr double longestMouthWidths = 12;
constexpr double narrowingWidths = 2;
/// An inner bank shorter than this fraction of its centre line is close to folding over.
constexpr double foldingFraction = 0.25;

/// For each interval, whether it is in an unbroken run of contacts from a place where lines meet.
struct Mouths {
    std::vector<bool> withOthers;
    std::vector<bool> withItself;
};

std::vector<bool> findMouths(const Course& course, int number, const std::vector<Contact>& contacts,
                             bool withItself) {
    std::vector<bool> touches(course.last());
    std::vector<double> allowances(course.last(), -1); // Metres that the mouth may still extend.
    for (const Contact& contact : contacts) {
        if ((contact.otherCourse == number) != withItself) {
            continue;
        }
        const int interval = contact.interval;
        touches[interval] = true;
        const bool entersArea = contact.otherCourse < 0 &&
                                (course.stations[interval].area == contact.otherInterval ||
                                 course.stations[interval + 1].area == contact.otherInterval);
        if (entersArea || contact.link.length() < meetingFraction * contact.halfWidths) {
            allowances[interval] =
                std::max(allowances[interval], longestMouthWidths * contact.halfWidths);
        }
    }
    const auto carry = [&](int from, int to) {
        if (touches[to]) {
            allowances[to] =
                std::max(allowances[to], allowances[from] - course.interval(to).length());
        }
    };
    for (int interval = 1; interval < course.last(); ++interval) {
        carry(interval - 1, interval);
    }
    for (int interval = course.last() - 1; interval > 0; --interval) {
        carry(interval, interval - 1);
    }
    std::vector<bool> mouths(course.last());
    std::transform(allowances.begin(), allowances.end(), mouths.begin(),
                   [](double allowance) { return allowance >= 0; });
    return mouths;
}

bool merges(const Contact& contact, int course, const std::vector<Mouths>& mouths) {
    const auto kind = contact.otherCourse == course ? &Mouths::withItself : &Mouths::withOthers;
    return (mouths[course].*kind)[contact.interval] &&
           (contact.otherCourse < 0 || (mouths[contact.otherCourse].*kind)[contact.otherInterval]);
}

/// For each station, the fraction by which the left and the right bank must move to the centre.
using Narrowing = std::vector<std::array<double, 2>>;

void noteNarrowing(const Course& course, const Contact& contact, Narrowing& narrowing) {
    const double apart = contact.link.length();
    const double room = std::max(apart - landStripFraction * contact.halfWidths, apart / 2);
    if (room >= contact.extent) {
        return;
    }
    for (const int index : {contact.interval, contact.interval + 1}) {
        const bool isLeft = dot(course.stations[index].leftward, contact.link.vector()) > 0;
        double& fraction = narrowing[index][isLeft ? 0 : 1];
        fraction = std::max(fraction, 1 - room / contact.extent);
    }
}

void narrowSmoothly(Course& course, const Narrowing& narrowing) {
    Narrowing eased = narrowing;
    std::vector<Station>& stations = course.stations;
    for (int index = 0; index <= course.last(); ++index) {
        if (narrowing[index] == std::array{0.0, 0.0}) {
            continue;
        }
        for (const int step : {-1, 1}) {
            for (int other = index + step; other >= 0 && other <= course.last(); other += step) {
                const double apart = std::abs(stations[other].along - stations[index].along);
                const double weight =
                    smootherStep(1 - apart / (narrowingWidths * stations[index].width));
                if (weight == 0) {
                    break;
                }
                eased[other] = {std::max(eased[other][0], weight * narrowing[index][0]),
                                std::max(eased[other][1], weight * narrowing[index][1])};
            }
        }
    }
    for (int index = 0; index <= course.last(); ++index) {
        if (stations[index].hasOwnBanks) {
            stations[index].toLeft *= 1 - eased[index][0];
            stations[index].toRight *= 1 - eased[index][1];
        }
    }
}

void markFolds(Course& course) {
    for (int interval = 0; interval < course.last(); ++interval) {
        Station& first = course.stations[interval];
        Station& second = course.stations[interval + 1];
        const Point step = course.interval(interval).vector();
        const double shorterBank = std::min(dot(second.left() - first.left(), step),
                                            dot(second.right() - first.right(), step));
        if (first.hasOwnBanks && second.hasOwnBanks &&
            shorterBank <= foldingFraction * dot(step, step)) {
            first.crowded = second.crowded = true;
        }
    }
}

} // namespace

std::vector<std::vector<Contact>> keepClearances(Courses& courses, const MappedWater& water,
                                                 const std::stop_token& stop) {
    std::vector<std::vector<Contact>> contacts = findContacts(courses, water, stop);
    std::vector<Mouths> mouths(courses.size());
    parallelFor(courses.size(), stop, [&](std::size_t index) {
        const int number = static_cast<int>(index);
        mouths[index] = {findMouths(courses[index], number, contacts[index], false),
                         findMouths(courses[index], number, contacts[index], true)};
    });
    parallelFor(courses.size(), stop, [&](std::size_t index) {
        Course& course = courses[index];
        Narrowing narrowing(course.stations.size());
        std::vector<Contact> merging;
        for (const Contact& contact : contacts[index]) {
            if (merges(contact, static_cast<int>(index), mouths)) {
                course.stations[contact.interval].crowded = true;
                course.stations[contact.interval + 1].crowded = true;
                merging.push_back(contact);
            } else {
                noteNarrowing(course, contact, narrowing);
            }
        }
        narrowSmoothly(course, narrowing);
        markFolds(course);
        contacts[index] = std::move(merging);
    });
    return contacts;
}

} // namespace thalweg
