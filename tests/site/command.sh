# What `site` refuses, and what it leaves alone, with a stand-in for VitePress.
# shellcheck shell=bash disable=SC2154,SC2016

test_a_folder_of_other_files_is_not_replaced() {
  mkdir mine && echo precious >mine/notes.txt
  run 2 "$source_dir/structlings" site --out mine
  contains "$err" "holds other files"
  equal "$(ls -A mine)" notes.txt
}

test_only_the_unedited_files_of_the_last_site_are_replaced() {
  run 0 "$source_dir/structlings" student-copy copy --lessons 1
  lend_runner copy
  export STRUCTLINGS_NO_BUILD=1
  mkdir -p tools copy/build/vitepress/node_modules/.bin
  cp copy/site/package-lock.json copy/build/vitepress/installed.json
  printf '%s\n' '#!/bin/sh' 'echo v20.0.0' | tee tools/{node,npm} >/dev/null
  printf '%s\n' '#!/bin/sh' 'mkdir .vitepress/dist' 'for page in $PAGES; do echo "$PAGES" >.vitepress/dist/$page.html; done' \
    >copy/build/vitepress/node_modules/.bin/vitepress
  chmod +x tools/* copy/build/vitepress/node_modules/.bin/vitepress
  PATH=$PWD/tools:$PATH
  run 0 env PAGES='index old edited' copy/structlings site --out site
  echo mine | tee site/{CNAME,edited.html} >/dev/null
  run 0 env PAGES='index new' copy/structlings site --out site
  contains "$err" "so it stays: edited.html"
  equal "$(cat site/{CNAME,edited.html,index.html} | xargs)" "mine mine index new"
  holds test ! -e site/old.html
  echo mine >site/index.html
  run 2 env PAGES=index copy/structlings site --out site
  equal "$(<site/index.html)" mine
}

test_an_unknown_option_is_named() {
  run 2 "$source_dir/structlings" site --to pdf
  contains "$err" "has no option --to"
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
