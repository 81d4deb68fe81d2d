#include "completion_scripts.h"
#include "context.h"

namespace tgt::cli {

void run_completions(Context& context) {
  const std::string& shell = context.invocation.operands.front();
  const std::string_view script = shell == "bash" ? kBashScript : shell == "zsh" ? kZshScript : kFishScript;
  if (context.invocation.wants_json())
    return context.print_json(Value::Map{{"shell", shell}, {"script", script}});
  context.console.out() += script;
}

}  // namespace tgt::cli
