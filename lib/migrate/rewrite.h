// The edits that mend a target, and that make a config of the string form.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "migrate/recognizer.h"
#include "migrate/site.h"
#include "tgt/finding.h"
#include "tgt/validate.h"

namespace tgt::migrate {

struct Rewrite {
  Fix fix = Fix::None;
  /// The edits are in order, and their spans are offsets in the file.
  std::vector<Edit> edits;
  /// The config as it is written in the target's place, if the edits write one.
  std::string spelling;
  /// Why no config is written, to follow "because". May be empty.
  std::string_view obstacle;
};

/// `diagnostics` are what `validate` says about the site's text with these options.
Rewrite plan_rewrite(const Site& site, const Diagnostics& diagnostics, const Recognizer& recognizer,
                     const ValidateOptions& options);

}  // namespace tgt::migrate
