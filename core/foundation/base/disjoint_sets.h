#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace thalweg {

/// Groups of indices. Each group is named by its smallest member, whatever the order of joins.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    int find(int member) {
        while (parents_[member] != member) {
            parents_[member] = parents_[parents_[member]];
            member = parents_[member];
        }
        return member;
    }

    /// Returns false if the two were in one group already.
    bool join(int first, int second) {
        first = find(first);
        second = find(second);
        parents_[std::max(first, second)] = std::min(first, second);
        return first != second;
    }

    std::vector<std::vector<int>> groups() {
        std::vector<std::vector<int>> members(parents_.size());
        for (int member = 0; member < std::ssize(parents_); ++member) {
            members[find(member)].push_back(member);
        }
        std::erase_if(members, [](const auto& group) { return group.empty(); });
        return members;
    }

private:
    std::vector<int> parents_;
};

} // namespace thalweg
