package resolve

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/internal/projectfile"
	"github.com/jengine-go/jengine/script/plaindata"
)

var (
	refForm    = regexp.MustCompile(`^\w[\w./+@-]*$`)
	fullCommit = regexp.MustCompile(`^[0-9a-f]{40}$`)
	// helperForm is git's way to name a program that it should run to reach a repository.
	helperForm = regexp.MustCompile(`^[\w+.-]*::`)
	schemeForm = regexp.MustCompile(`^([\w+.-]*)://`)
)

func checkGit(s projectfile.Source) error {
	scheme := schemeForm.FindStringSubmatch(s.URL)
	switch {
	case s.URL == "":
		return errors.New("a git source needs a url")
	case strings.HasPrefix(s.URL, "-") || helperForm.MatchString(s.URL) ||
		scheme != nil && !slices.Contains([]string{"https", "http", "ssh", "git", "file"}, scheme[1]):
		return fmt.Errorf("%q is not a git URL: use https, http, ssh, git, file or a path", s.URL)
	case (s.Tag == "") == (s.Rev == ""):
		return errors.New("a git source needs either a tag or a rev")
	case !refForm.MatchString(s.Tag + s.Rev):
		return fmt.Errorf("%q is not the name of a tag or a commit", s.Tag+s.Rev)
	case !fs.ValidPath(plaindata.CleanPath(s.Path)):
		return fmt.Errorf("the path %q leads out of the repository", s.Path)
	}
	return nil
}

// fromGit reads a package out of an archive of one commit. Nothing is checked out.
func fromGit(ctx context.Context, projectDir string, s projectfile.Source) (*bundle, error) {
	if err := checkGit(s); err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "jengine-resolve-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	repo := repository{filepath.Join(scratch, "git"), projectDir}
	commit, err := repo.fetch(ctx, s)
	if err != nil {
		return nil, err
	}
	if err := repo.ignoreAttributes(); err != nil {
		return nil, err
	}
	name := filepath.Join(scratch, "tree.zip")
	if _, err := repo.git(ctx, "archive", "--format=zip", "-0", "--output="+name, commit); err != nil {
		return nil, err
	}
	archive, err := zip.OpenReader(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = archive.Close() }()
	files, err := fs.Sub(archive, plaindata.CleanPath(s.Path))
	if err != nil {
		return nil, err
	}
	b, err := collect(files)
	if err == nil {
		b.commit = commit
	}
	return b, err
}

// repository is a bare one, used from the project's folder so that a relative URL counts from there.
type repository struct{ gitDir, workDir string }

func (r repository) fetch(ctx context.Context, s projectfile.Source) (commit string, err error) {
	if _, err := r.git(ctx, "init", "--quiet", "--bare", "--template="); err != nil {
		return "", err
	}
	wanted := cmp.Or(s.Rev, "refs/tags/"+s.Tag)
	if s.Tag != "" || fullCommit.MatchString(s.Rev) {
		if _, err = r.git(ctx, "fetch", "--quiet", "--depth=1", "--", s.URL, wanted); err == nil {
			return r.git(ctx, "rev-parse", "--verify", "FETCH_HEAD^{commit}")
		}
	}
	// A short rev needs the history, and so does a server that cannot send one commit alone.
	if _, err := r.git(ctx, "fetch", "--quiet", "--", s.URL, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"); err != nil {
		return "", err
	}
	if commit, err = r.git(ctx, "rev-parse", "--verify", wanted+"^{commit}"); err != nil {
		return "", fmt.Errorf("the repository has no tag or commit %q", s.Tag+s.Rev)
	}
	return commit, nil
}

// ignoreAttributes makes an archive hold the files as they were committed, whatever .gitattributes says.
func (r repository) ignoreAttributes() error {
	info := filepath.Join(r.gitDir, "info")
	if err := os.MkdirAll(info, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(info, "attributes"), []byte("* -export-ignore -export-subst -filter -ident -text !working-tree-encoding\n"), 0o600)
}

func (r repository) git(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", slices.Concat(
		[]string{"--git-dir=" + r.gitDir, "-c", "maintenance.auto=false"}, args)...)
	var complaints bytes.Buffer
	cmd.Dir, cmd.Stderr = r.workDir, &complaints
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(setting string) bool { // a git hook sets these for another repository
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains([]string{"GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"}, name)
	})
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %s", args[0], cmp.Or(strings.TrimSpace(complaints.String()), err.Error()))
	}
	return strings.TrimSpace(string(out)), nil
}
