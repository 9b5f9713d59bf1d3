// Finding mutants in a source, and putting them into a schema.
#include "fuzzer.hpp"
#include "verify/strength/mutation/literals.hpp"
#include "verify/strength/mutation/schema.hpp"

void fuzz(std::string_view bytes) {
    using namespace judge::verify;
    bytes = bytes.substr(0, 300);
    for (const Dialect dialect : {Dialect::c, Dialect::python}) {
        const std::vector<Mutant> mutants = find_mutants(bytes, dialect);
        std::vector<std::size_t> held;
        for (std::size_t index = 0; index < mutants.size(); ++index) {
            const Mutant& mutant = mutants[index];
            require(mutant.context.begin <= mutant.span.begin &&
                        mutant.span.begin < mutant.span.end &&
                        mutant.span.end <= mutant.context.end && mutant.context.end <= bytes.size(),
                    "a change lies within its context");
            require(
                judge::line_at(bytes, mutant.span.begin) == judge::line_at(bytes, mutant.span.end),
                "a change lies within one line");
            if (mutant.role) held.push_back(index);
        }
        require(schema_of(bytes, mutants, held).size() > bytes.size(), "a schema only adds");
    }
    for (const long double number : numbers_in(bytes)) require(!(number < 0), "signs are left out");
}
