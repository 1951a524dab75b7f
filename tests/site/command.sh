# What `site` refuses, before it installs or builds anything.
# shellcheck shell=bash disable=SC2154

test_a_folder_of_other_files_is_not_replaced() {
  mkdir mine && echo precious >mine/notes.txt
  run 2 "$source_dir/structlings" site --out mine
  contains "$err" "holds other files"
  equal "$(ls -A mine)" notes.txt
}

test_an_unknown_option_is_named() {
  run 2 "$source_dir/structlings" site --to pdf
  contains "$err" "does not take --to pdf"
}

test_a_notebook_is_replaced_only_while_it_is_unedited() {
  local notebook=("$build_dir/bin/structlings" notebook --out course.ipynb) edit
  for edit in 's/%%lesson/& /' 's/"execution_count": null/"execution_count": 1/' '1!d'; do
    : >course.ipynb
    run 0 "${notebook[@]}" --lessons 1
    run 0 "${notebook[@]}" --lessons 2
    # As the releases before the seal wrote it.
    sed -i -z 's/,\n *"structlings": "[0-9a-f]*"//' course.ipynb
    lacks "$(<course.ipynb)" '"structlings":'
    run 0 "${notebook[@]}" --lessons 2
    sed -i "$edit" course.ipynb
    cp course.ipynb edited
    run 2 "${notebook[@]}" --lessons 2
    contains "$err" "would replace course.ipynb"
    holds cmp course.ipynb edited
  done
}
