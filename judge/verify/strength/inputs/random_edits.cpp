#include "verify/strength/inputs/random_edits.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "verify/strength/inputs/editor.hpp"

namespace judge::verify {
namespace {

class RandomEdit {
public:
    RandomEdit(Sections& sections, Scale scale, const Corpus& corpus, Random& random)
        : sections_(sections),
          scale_(scale),
          corpus_(corpus),
          random_(random),
          editor_(corpus.format, sections, random) {}

    void change_counts() {
        for (const Field& field : corpus_.format.fields) {
            if (field.is_count) editor_.write_all(field, count_for(field));
            if (field.is_scalar && field.is_text && field.greatest > field.least)
                editor_.write_all(field, count_for(field));
        }
    }

    void change_anything() {
        const Field& field = random_.pick(corpus_.format.fields);
        const std::size_t choice = random_.below(20);
        if (choice < 2) return change_rows(field.section);
        if (choice < 4) return fill_every_field();
        if (choice < 6 && !corpus_.format.pair_lists.empty())
            return editor_.link(random_.pick(corpus_.format.pair_lists),
                                static_cast<Editor::Shape>(random_.below(3)));
        if (field.is_count) return change_count(field);
        const std::vector<std::string*> tokens = tokens_of(field, sections_);
        if (tokens.empty()) return;
        if (field.is_text) return change_texts(field, tokens);
        if (choice < 12 || field.is_scalar) {
            // The ends of a list are where bounds go wrong.
            std::string& token = *(choice % 3 == 0   ? tokens.back()
                                   : choice % 5 == 0 ? tokens.front()
                                                     : random_.pick(tokens));
            return editor_.write(field, token, value_near(field, token));
        }
        if (choice < 18) return fill(field, tokens);
        reorder(field, tokens);
    }

    // The rules are dropped now and then, since the tests may only happen to keep them.
    bool finish() {
        const auto growth = random_.one_in(3) ? Editor::Growth::repeated : Editor::Growth::random;
        editor_.restore_limits();
        if (!editor_.fit_to_counts(growth)) return false;
        if (!random_.one_in(4)) editor_.restore_rules();
        return true;
    }

private:
    Number between(Number least, Number greatest) {
        return least + std::floor(random_.fraction() * (greatest - least + 1));
    }
    // As likely to have few digits as many.
    Number of_any_magnitude(Number greatest) {
        return std::floor(std::pow(std::max<Number>(greatest, 1) + 1, random_.fraction()));
    }

    Number count_for(const Field& field) {
        const Number greatest = field.greatest_in(sections_);
        if (scale_ == Scale::large)
            return random_.one_in(4) ? of_any_magnitude(greatest) : greatest;
        const Number reach = random_.one_in(8) ? 60 : random_.one_in(2) ? 10 : 4;
        return std::min(greatest, between(field.least, field.least + reach));
    }

    void change_count(const Field& field) {
        const Number count = values_of(field, sections_).front();
        if (random_.one_in(3) && count > 0)
            return editor_.erase(field.variable(), static_cast<std::size_t>(between(0, count - 1)),
                                 1);
        editor_.write_all(field, random_.one_in(2)   ? count_for(field)
                                 : random_.one_in(3) ? count * 2
                                                     : count + between(-1, 2));
    }

    Number value_near(const Field& field, const std::string& token) {
        const Number least = field.least;
        const Number greatest = field.greatest_in(sections_);
        const Number step = random_.one_in(2) ? 1 : std::pow(10.0L, -field.decimals);
        const Number nudge = between(-1, 1) * step;
        const std::vector<Number>& known = corpus_.dictionary;
        switch (random_.below(11)) {
            case 0:
                return least;
            case 1:
                return greatest;
            case 2:
                return random_.one_in(2) ? least + between(-1, 3) : greatest - between(-1, 3);
            case 3:
                return number_in(token).value_or(0) + (random_.one_in(2) ? step : -step);
            case 4: {
                const auto others = tokens_of(random_.pick(corpus_.format.fields), sections_);
                return others.empty() ? 0 : number_in(*random_.pick(others)).value_or(0) + nudge;
            }
            case 5:
                return std::clamp(random_.pick(known) + nudge, std::min(least, greatest), greatest);
            case 6:
                return std::exp2(std::floor(std::log2(of_any_magnitude(greatest)))) + nudge;
            case 7:
                return std::pow(of_any_magnitude(std::sqrt(std::abs(greatest))), 2) + nudge;
            case 8:
                return of_any_magnitude(greatest) * (least < 0 && random_.one_in(2) ? -1 : 1);
            case 9:
                return between(least < 0 ? -5 : 0, 10);
            default:
                return number_in(editor_.random_token(field)).value_or(0);
        }
    }

    void fill(const Field& field, const std::vector<std::string*>& tokens) {
        const Number least = field.least;
        const Number greatest = field.greatest_in(sections_);
        const Number some = value_near(field, *tokens.front());
        const Number narrow = between(1, 8);
        const Number low = least < 0 && greatest > 0 ? -std::ceil(narrow / 2) : least;
        const std::size_t style = random_.below(8);
        Number place = 0;
        for (std::string* token : tokens) {
            const std::array<Number, 8> values{
                greatest,
                least,
                some,
                between(low, std::min(greatest, low + narrow)),
                between(std::max(least, greatest - narrow), greatest),
                random_.one_in(2) ? least : greatest,
                std::min(greatest, least + place++),
                between(least, greatest)};
            editor_.write(field, *token, values.at(style));
        }
    }

    // Ties and overflows tend to need several fields at once.
    void fill_every_field() {
        const bool is_greatest = random_.one_in(scale_ == Scale::large ? 2 : 4);
        const Number narrow = between(1, 10);
        for (const Field& field : corpus_.format.fields) {
            if (field.is_count || field.is_text || (is_greatest && field.limit)) continue;
            const Number greatest = field.greatest_in(sections_);
            const Number low = std::max(field.least, std::min(greatest, 0.0L) - narrow);
            for (std::string* token : tokens_of(field, sections_)) {
                editor_.write(field, *token,
                              is_greatest
                                  ? greatest
                                  : between(low, std::min(greatest, std::abs(low) + narrow)));
            }
        }
    }

    void reorder(const Field& field, const std::vector<std::string*>& tokens) {
        std::vector<Number> values = values_of(field, sections_);
        std::ranges::sort(values);
        if (random_.one_in(2)) std::ranges::reverse(values);
        if (random_.one_in(3)) random_.shuffle(values);
        for (std::size_t index = 0; index < tokens.size(); ++index)
            editor_.write(field, *tokens[index], values[index]);
    }

    void change_texts(const Field& field, const std::vector<std::string*>& tokens) {
        std::string& text = *random_.pick(tokens);
        const std::string few{random_.pick(field.alphabet), random_.pick(field.alphabet)};
        const std::size_t choice = random_.below(8);
        if (choice == 0) return editor_.write(field, text, count_for(field));
        if (choice == 1) {
            text = random_.one_in(2) ? editor_.random_token(field) : *random_.pick(tokens);
        } else if (choice == 2) {
            for (std::string* token : tokens) {
                for (char& letter : *token) letter = random_.pick(few);
            }
        } else if (text.empty()) {
            text = few;
        } else if (choice == 3) {
            std::string& other = *random_.pick(tokens);
            if (!other.empty()) std::swap(random_.pick(text), random_.pick(other));
        } else if (choice == 4) {
            random_.shuffle(text);
        } else {
            random_.pick(text) = few.front();
        }
    }

    void change_rows(std::size_t index) {
        const Section& section = corpus_.format.grammar.sections[index];
        Rows& rows = sections_[index];
        if (rows.empty()) return;
        Row& row = random_.pick(rows);
        const std::size_t choice = random_.below(6);
        if (!section.rows && choice < 2) {
            drop_or_repeat(rows);
        } else if (!section.width && !section.characters && !row.empty() && choice < 4) {
            drop_or_repeat(row);
        } else if (choice % 3 == 0) {
            row = Row(random_.pick(rows));
        } else if (choice % 3 == 1) {
            random_.shuffle(rows);
        } else {
            std::ranges::reverse(rows);
        }
    }

    void drop_or_repeat(auto& items) {
        const std::size_t index = random_.below(items.size());
        if (random_.one_in(2)) return erase_range(items, index, 1);
        const auto copy = random_.pick(items);
        items.insert(items.begin() + static_cast<std::ptrdiff_t>(index), copy);
    }

    Sections& sections_;
    Scale scale_;
    const Corpus& corpus_;
    Random& random_;
    Editor editor_;
};

}  // namespace

std::optional<Document> rescaled(Document document, Scale scale, const Corpus& corpus,
                                 Random& random) {
    document.cases = {Sections(random.pick(document.cases))};
    RandomEdit edit(document.cases.front(), scale, corpus, random);
    edit.change_counts();
    return edit.finish() ? std::optional(std::move(document)) : std::nullopt;
}

std::optional<Document> edited(Document document, Scale scale, const Corpus& corpus,
                               Random& random) {
    if (corpus.format.fields.empty()) return std::nullopt;
    std::vector<Sections>& cases = document.cases;
    // What one case leaves behind shows in the next.
    if (corpus.format.grammar.has_cases && random.one_in(4)) {
        const Document& other =
            random.one_in(2) ? document : corpus.documents[random.below(corpus.small)];
        cases.push_back(Sections(random.pick(other.cases)));
        std::swap(cases.back(), random.pick(cases));
        return document;
    }
    RandomEdit edit(random.pick(cases), scale, corpus, random);
    edit.change_anything();
    return edit.finish() ? std::optional(std::move(document)) : std::nullopt;
}

}  // namespace judge::verify
