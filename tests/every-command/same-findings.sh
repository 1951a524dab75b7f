# shellcheck shell=bash disable=SC2154
# shellcheck source=tests/every-command/common.sh
source "$source_dir/tests/every-command/common.sh"

# In a lesson, only the work file's lines are blamed, so the line differs.
test_two_layouts_in_a_header() {
  agree layout-mismatch 1 'kind|member|message'
  contains "$found" '"kind":"layout-mismatch" "member":"Element::'
}

test_a_copy_past_a_block_of_the_heap() {
  agree bad-copy 1
  contains "$found" '"kind":"bad-copy" "line":12 '
}
